import { counted } from '../../document/counted';
import type { Report } from '../report';

/** A point cloud is still itself without its last few points, whereas a mesh's faces come last. */
export const TOLERATED_LOSS_OF_POINTS = 0.001;

export function shortfall(promised: number, held: number): string {
  return `its header promises ${counted(promised, 'point')}, and there are only ${held.toLocaleString('en')}`;
}

/** Refuses a file that lacks more than a few of its points, and reports one that lacks those few. */
export function checkPointsHeld(promised: number, held: number, report: Report): void {
  if (held >= promised) return;
  const text = `it is cut short: ${shortfall(promised, held)}`;
  if (promised - held > Math.ceil(held * TOLERATED_LOSS_OF_POINTS)) throw new Error(text);
  report.add('ignored', report.file, text);
}
