import { TRAVERSAL_COST_RAMP } from '../../app/document/stats';
import { useRenderState } from '../store/render-store';
import { useTools } from '../store/tool-store';
import { useWindowState } from '../store/window-store';
import { Histogram } from './Histogram';
import { ProbeCard } from './ProbeCard';
import { TileLegend, TileOverlay } from './TileOverlay';

/** The marks are evenly spaced, as the ramp's colours are. */
function RampLegend({ title, text, marks }: { title: string; text: string; marks: (string | number)[] }) {
  const colors = TRAVERSAL_COST_RAMP.map(({ color }) => color);
  return (
    <section className="card legend" aria-label={`Key to the ${title.toLowerCase()}`}>
      <h2>{title}</h2>
      <p>{text}</p>
      <div className="ramp" style={{ background: `linear-gradient(to right, ${colors.join()})` }} />
      <ol className="ramp-steps">
        {marks.map((mark) => (
          <li key={mark}>{mark}</li>
        ))}
      </ol>
    </section>
  );
}

/** What the page draws over the image. The engine itself renders the traversal cost and the sample count. */
export function Overlays() {
  const { tiles, traversalCost } = useWindowState((state) => state.overlays);
  const hasStatus = useRenderState((state) => state.status !== null);
  const sampleCount = useWindowState((state) => state.settings.view === 'sampleCount') && !traversalCost;
  const falseColor = useWindowState((state) => state.falseColor);
  const showsHistogram = useTools((state) => state.showsHistogram);
  const isProbing = useTools((state) => state.tool === 'tool-probe');
  if (!hasStatus) return null;
  return (
    <div className="overlays">
      {tiles && <TileOverlay />}
      {traversalCost && (
        <RampLegend
          title="Traversal cost"
          text="Node visits and triangle or point tests of a camera ray"
          marks={TRAVERSAL_COST_RAMP.map(({ steps }) => steps)}
        />
      )}
      {sampleCount && (
        <RampLegend title="Sample count" text="A pixel stops at the noise target" marks={['Few', 'Most']} />
      )}
      {falseColor && (
        <RampLegend
          title="False colour"
          text="Stops from middle grey, at this exposure"
          marks={['−4', '−2', '0', '+2', '+4']}
        />
      )}
      {tiles && <TileLegend />}
      {showsHistogram && <Histogram />}
      {isProbing && <ProbeCard />}
    </div>
  );
}
