import { TRAVERSAL_COST_RAMP } from '../../app/document/stats';
import { useRenderState } from '../store/render-store';
import { useWindowState } from '../store/window-store';
import { TileLegend, TileOverlay } from './TileOverlay';

/** The ramp's stops are evenly spaced in the logarithm, as its blend is. */
function TraversalCostLegend() {
  const colors = TRAVERSAL_COST_RAMP.map(({ color }) => color);
  return (
    <section className="card legend" aria-label="Key to the traversal cost">
      <h2>Traversal cost</h2>
      <p>Node visits and triangle tests of a camera ray</p>
      <div className="ramp" style={{ background: `linear-gradient(to right, ${colors.join()})` }} />
      <ol className="ramp-steps">
        {TRAVERSAL_COST_RAMP.map(({ steps }) => (
          <li key={steps}>{steps}</li>
        ))}
      </ol>
    </section>
  );
}

/** What the page draws over the image. The engine itself renders the traversal cost. */
export function Overlays() {
  const { tiles, traversalCost } = useWindowState((state) => state.overlays);
  const hasStatus = useRenderState((state) => state.status !== null);
  if (!hasStatus || !(tiles || traversalCost)) return null;
  return (
    <div className="overlays">
      {tiles && <TileOverlay />}
      {traversalCost && <TraversalCostLegend />}
      {tiles && <TileLegend />}
    </div>
  );
}
