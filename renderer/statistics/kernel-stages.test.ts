import { expect, test } from 'vitest';
import { stageOf } from './kernel-stages';

test.each([
  ['Finding hits', ['meshClosest', 'traceClosest', 'effectClosest']],
  ['Shading', ['shade', 'shadeLayered', 'shadeData', 'shadeEffects']],
  ['Shadow rays', ['meshShadow', 'traceShadowGlass', 'meterShadowGlass', 'effectShadow']],
  ['Preview filter', ['reproject', 'smooth']],
  ['Camera, film and the rest', ['generate', 'generateBlurred', 'develop', 'surveyNoise', 'stopBlocks']],
])('%s holds %j', (label, kernels) => {
  for (const kernel of kernels) expect(stageOf(kernel).label).toBe(label);
});
