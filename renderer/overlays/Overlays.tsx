import { TRAVERSAL_COST_RAMP } from '../../app/document/stats';
import { useRenderState } from '../store/render-store';
import { useWindowState } from '../store/window-store';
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
  if (!hasStatus || !(tiles || traversalCost || sampleCount)) return null;
  return (
    <div className="overlays">
      {tiles && <TileOverlay />}
      {traversalCost && (
        <RampLegend
          title="Traversal cost"
          text="Node visits and triangle tests of a camera ray"
          marks={TRAVERSAL_COST_RAMP.map(({ steps }) => steps)}
        />
      )}
      {sampleCount && (
        <RampLegend title="Sample count" text="A pixel stops at the noise target" marks={['Few', 'Most']} />
      )}
      {tiles && <TileLegend />}
    </div>
  );
}
