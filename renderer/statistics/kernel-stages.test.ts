import { expect, test } from 'vitest';
import { stageOf } from './kernel-stages';

test.each([
  ['Finding hits', ['meshClosest', 'traceClosest']],
  ['Shading', ['shade', 'shadeLayered', 'shadeData']],
  ['Shadow rays', ['meshShadow', 'traceShadowGlass', 'meterShadowGlass']],
  ['Preview filter', ['reproject', 'smooth']],
  ['Camera, film and the rest', ['generate', 'develop', 'surveyNoise', 'stopBlocks']],
])('%s holds %j', (label, kernels) => {
  for (const kernel of kernels) expect(stageOf(kernel).label).toBe(label);
});
