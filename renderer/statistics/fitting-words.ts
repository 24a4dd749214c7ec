import type { FittingStats, KernelFitStats } from '../../app/document/stats';

const STATES = { waiting: 'Not yet tuned', compiling: 'Compiling…', measuring: 'Measuring…' };
const BUILDS = { precompiled: 'precompiled', specialised: 'specialised', capped: 'fewer registers' };

export function gainOf({ state, gain }: KernelFitStats): string {
  if (state !== 'tuned') return STATES[state];
  const percent = Math.round(100 * gain!);
  return percent > 0 ? `${percent}% faster` : 'Default is best';
}

export const variantOf = ({ build, blockThreads }: KernelFitStats): string =>
  `${BUILDS[build]}, blocks of ${blockThreads}`;

export function explanationOf({ features, problem, kernels }: FittingStats): string {
  const method = 'Gains are over the precompiled kernel, as measured once on this card. The image is the same.';
  if (kernels.some(({ build }) => build === 'specialised'))
    return `Shading is compiled for what the scene uses: ${features.join(', ') || 'plain materials and sky'}. ${method}`;
  return problem === null ? method : `${problem}, so the precompiled kernels run. ${method}`;
}
