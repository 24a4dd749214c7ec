import { describe, expect, onTestFinished, test } from 'vitest';
import { importJson } from '../import/testing/import-json';
import { meterExposure } from './exposure';
import { loadAddon } from './load-addon';
import { SceneSync } from './scene-sync';

const VIEW = {
  camera: { position: [0, 0, 6], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 35 },
  width: 640,
  height: 360,
  bounces: 4,
  seed: 0,
  reference: false,
  output: 'beauty',
  background: 'environment',
};

const matte = (albedo) => ({
  pbrMetallicRoughness: { baseColorFactor: [albedo, albedo, albedo, 1], metallicFactor: 0 },
});

/** Meters a square of this material, or nothing, under an even light. */
async function meter(material, light, { lights = [], ...view } = {}) {
  const tracer = new (loadAddon('build/native').Tracer)({ device: 'cpu' });
  onTestFinished(() => tracer.close());
  const scene = material && (await importJson(() => ({ materials: [material] })));
  await new SceneSync(tracer).show(scene && { ...scene, lights }, { map: null, color: [light, light, light] });
  return meterExposure(tracer, { ...VIEW, ...view });
}

describe('metering', () => {
  test.each([0.02, 0.18, 0.9])('leaves an albedo of %d alone in ordinary light', async (albedo) => {
    expect(Math.abs(await meter(matte(albedo), 1))).toBeLessThan(0.3);
  });

  test.each([1e-3, 500])('brings a light of %d to within a stop of 1', async (light) => {
    expect(Math.abs((await meter(matte(0.5), light)) + Math.log2(light))).toBeLessThan(1);
    expect(Math.abs((await meter(null, light)) + Math.log2(light))).toBeLessThan(2);
  });

  test('brings a lone emitter to about white', async () => {
    const extensions = { KHR_materials_emissive_strength: { emissiveStrength: 64 } };
    expect(Math.abs((await meter({ ...matte(0), emissiveFactor: [1, 1, 1], extensions }, 0)) + 6)).toBeLessThan(1);
  });

  test.each([5e4, 1e9])('brings a lamp of %d times the environment to within a stop of 1', async (times) => {
    const lamp = { id: 'lamp', name: '', type: 'point', color: [1, 1, 1], position: [0, 0, 3], radius: 0 };
    const lights = [{ ...lamp, intensity: 9 * Math.PI * times }];
    expect(Math.abs((await meter(matte(0.5), 1, { lights })) + Math.log2(times))).toBeLessThan(1);
  });

  test.each([1, 500])('reads a light of %d from clear glass', async (light) => {
    const pbrMetallicRoughness = { metallicFactor: 0, roughnessFactor: 0 };
    const glass = { pbrMetallicRoughness, extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } };
    expect(Math.abs((await meter(glass, light)) + Math.log2(light))).toBeLessThan(1);
  });

  test('is the same whatever the ground and the ways of cutting noise', async () => {
    const ground = { height: -1, reflection: 1, roughness: 0 };
    const view = { ground, fireflyClamp: 1, noiseTarget: 0.5, previewFilter: true };
    expect(await meter(matte(0.5), 500, view)).toBe(await meter(matte(0.5), 500));
  });

  test('leaves darkness at zero', async () => {
    expect(await meter(matte(0.5), 0)).toBe(0);
  });
});
