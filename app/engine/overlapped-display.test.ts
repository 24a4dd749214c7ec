import { expect, test } from 'vitest';
import { loadAddon } from './load-addon';

const camera = { position: [0, 0, 1], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 40 };
const VIEW = {
  camera,
  width: 4,
  height: 4,
  bounces: 1,
  seed: 0,
  reference: true,
  output: 'beauty',
  background: 'environment',
};
const REQUEST = { budgetMs: 1000, sampleLimit: 1 };

test('during a launch only a frame may be fetched, and an error there waits for its end', () => {
  const tracer = new (loadAddon('build/native').Tracer)({ device: 'cpu' });
  tracer.setView(VIEW);
  tracer.startDisplay(0);
  const pixels = new Uint8Array(64).fill(7);
  const meanwhile = () => {
    tracer.finishDisplay(pixels);
    tracer.setView(VIEW);
  };
  expect(() => tracer.launch(REQUEST, meanwhile)).toThrow('only finishDisplay');
  expect(pixels).not.toContain(7);
  expect(tracer.stats().samples).toBe(1);
  // With no work it is not called, then or later.
  tracer.launch(REQUEST, meanwhile);
  tracer.readDisplay(0, pixels);
  tracer.close();
});
