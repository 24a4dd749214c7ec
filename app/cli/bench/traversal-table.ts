import { differencesOf, geometricMean, ratioTo, type TraversalResult } from '../../document/traversal-result';
import { fourDigits, rounded } from '../figures';
import type { Table } from './tables';

const withMean = (values: number[]): number[] => [...values, geometricMean(values)];

export function ratioRow(title: string, ratios: number[]): Table[number] {
  return [title, ...withMean(ratios).map((ratio) => rounded(ratio, 2))];
}

export function traversalTable({ rays }: TraversalResult, title = 'Mrays/s'): Table {
  const speedRows = rays[0].kernels.map(({ name }, row) => {
    const speeds = withMean(rays.map(({ kernels }) => kernels[row].megaraysPerSecond));
    return [name, ...speeds.map(fourDigits)];
  });
  const overStack = rays.map(({ ratio }) => ratio);
  const overEmbree = rays.flatMap((speeds) => ratioTo(speeds, 'embree') ?? []);
  const differing = rays.map((speeds) => Math.max(...differencesOf(speeds)));
  return [
    [title, ...rays.map(({ kind }) => kind), 'mean'],
    ...speedRows,
    ratioRow('stackless / best stack', overStack),
    ...(overEmbree.length > 0 ? [ratioRow('stackless / Embree', overEmbree)] : []),
    ['hits that differ', ...differing, '-'],
  ];
}
