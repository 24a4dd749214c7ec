// Which kernels run depends on the scene. The stages that they stand for keep their rows and colours.
import type { KernelStats } from '../../app/document/stats';
import { seriesColor } from '../widgets/ShareBar';

const STAGES = [
  { label: 'Finding hits', names: /Closest/, color: seriesColor(0) },
  { label: 'Shading', names: /^shade/, color: seriesColor(2) },
  { label: 'Shadow rays', names: /Shadow/, color: seriesColor(1) },
  { label: 'Preview filter', names: /^(reproject|smooth)$/, color: seriesColor(4) },
  { label: 'Camera, film and the rest', names: /./, color: seriesColor(7) },
];

export function stageOf(kernelName: string): (typeof STAGES)[number] {
  return STAGES.find(({ names }) => names.test(kernelName))!;
}

export function stageTimes(kernels: KernelStats[]): { label: string; color: string; ms: number; timeShare: number }[] {
  return STAGES.map((stage) => {
    const own = kernels.filter(({ name }) => stageOf(name) === stage);
    const total = (figure: 'ms' | 'timeShare') => own.reduce((sum, kernel) => sum + kernel[figure], 0);
    return { ...stage, ms: total('ms'), timeShare: total('timeShare') };
  });
}
