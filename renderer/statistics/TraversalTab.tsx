import { geometricMean, type RaySpeeds } from '../../app/document/traversal-result';
import { formatCount } from '../format';
import { run, useWindowState } from '../store/window-store';
import { Figure } from '../widgets/Figure';
import { ComparisonTable } from './ComparisonTable';

function Verdict({ rays, device }: { rays: RaySpeeds[]; device: string }) {
  if (rays.length === 0) return <p>No rays could be timed from this view.</p>;
  const meanRatio = geometricMean(rays.map(({ ratio }) => ratio));
  const differences = rays.flatMap(({ kernels }) => kernels).reduce((sum, kernel) => sum + kernel.differences, 0);
  return (
    <>
      <dl className="figures">
        <Figure label="Stackless speed" value={`${meanRatio.toFixed(2)}×`} note="the best stack kernel's" />
      </dl>
      <p className="note">
        The geometric mean over the kinds of ray, on {device}.{' '}
        {differences === 0
          ? 'All kernels agree on every ray.'
          : `The kernels disagree ${formatCount(differences)} times.`}
      </p>
    </>
  );
}

export function TraversalTab() {
  const comparison = useWindowState((state) => state.comparison);
  const hasTriangles = useWindowState((state) => (state.scene?.counts.triangles ?? 0) > 0);
  const hasOthers = useWindowState((state) => Object.keys(state.scene?.meshShapes ?? {}).length > 0);
  // A view of open sky has no rays that bounce.
  const rays = comparison?.phase === 'done' ? comparison.result.rays.filter(({ count }) => count > 0) : [];
  return (
    <div className="beside comparison">
      <div className="stack">
        <p>
          Tessera finds hits with no stack, so that a ray can stop at a deadline and reserves no memory. See what that
          costs in speed, on this scene and from this view.
        </p>
        <p className="note">It takes a few seconds, in a process of its own, whose memory is outside the budget.</p>
        {hasOthers && <p className="note">It takes triangles only, and leaves points, strands and volumes out.</p>}
        <button className="button" disabled={!hasTriangles} onClick={() => run('compare-traversal')}>
          {comparison?.phase === 'running' ? 'Cancel the comparison' : 'Compare with stack traversal'}
        </button>
        <div className="stack selectable" role="status">
          {comparison?.phase === 'running' && <p>Building the trees and timing each kernel…</p>}
          {comparison?.phase === 'failed' && <p className="failure">{comparison.cause}</p>}
          {comparison?.phase === 'done' && <Verdict rays={rays} device={comparison.device} />}
        </div>
      </div>
      {rays.length > 0 && <ComparisonTable rays={rays} />}
    </div>
  );
}
