import { kernelLabel } from '../../app/document/traversal-labels';
import type { RaySpeeds } from '../../app/document/traversal-result';
import { formatCount, formatMeasure } from '../format';
import { BarFigure } from '../widgets/BarFigure';
import { FigureTable, type Column } from '../widgets/FigureTable';

const RAY_KINDS: Record<RaySpeeds['kind'], { title: string; hint: string }> = {
  primary: { title: 'Camera', hint: 'From the camera: neighbours keep together' },
  diffuse1: { title: 'Bounce 1', hint: 'Scattered in all directions from the first hit' },
  diffuse2: { title: 'Bounce 2', hint: 'Scattered again: the least orderly rays' },
  shadow: { title: 'Shadow', hint: 'Towards a light: any hit ends them' },
};

const RATIO = 'ratio';

const labelOf = (row: string): string => (row === RATIO ? 'Stackless / best stack' : kernelLabel(row));

function columnOf({ kind, count, kernels, ratio }: RaySpeeds): Column<string> {
  const fastest = Math.max(...kernels.map(({ megaraysPerSecond }) => megaraysPerSecond));
  return {
    title: RAY_KINDS[kind].title,
    hint: `${RAY_KINDS[kind].hint}. ${formatCount(count)} rays`,
    cell(row) {
      if (row === RATIO) return `${ratio.toFixed(2)}×`;
      const speed = kernels.find(({ name }) => name === row)!.megaraysPerSecond;
      return <BarFigure fraction={speed / fastest}>{formatMeasure(speed)}</BarFigure>;
    },
  };
}

/** `rays` has at least one kind. */
export function ComparisonTable({ rays }: { rays: RaySpeeds[] }) {
  return (
    <div className="stack">
      <FigureTable
        label="Millions of rays a second"
        columns={[{ title: 'Millions of rays a second', cell: labelOf }, ...rays.map(columnOf)]}
        rows={[...rays[0].kernels.map(({ name }) => name), RATIO]}
        keyOf={(row) => row}
      />
      <p className="note">
        Every kernel traces the scene as one mesh, or with two levels if it has over 1,000 instances. Tessera itself
        uses two levels for any scene of several.
      </p>
    </div>
  );
}
