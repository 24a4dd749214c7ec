import type { Camera } from '../../document/camera';
import type { Light } from '../../document/light';
import { loadAddon } from '../../engine/load-addon';
import { SceneSync, type SceneContent } from '../../engine/scene-sync';

const CAMERA: Camera = { position: [0.6, 0.4, 3.5], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 35 };
/** From the side, so that normals show. */
const SUN: Light = {
  id: 'sun',
  name: '',
  type: 'directional',
  color: [1, 1, 1],
  intensity: 3,
  direction: [-0.48, -0.6, -0.64],
  angularRadius: 0,
};

/** Linear RGBA, with the same samples every time. A scene with no lights gets a sun. */
export async function render(
  scene: SceneContent,
  { camera = CAMERA, size = 16, samples = 16 } = {},
): Promise<Float32Array> {
  const tracer = new (loadAddon('build/native').Tracer)({ device: 'cpu' });
  try {
    await new SceneSync(tracer).show(
      { ...scene, lights: scene.lights ?? [SUN] },
      { map: null, color: [0.2, 0.2, 0.2] },
    );
    tracer.setView({
      camera,
      width: size,
      height: size,
      bounces: 3,
      seed: 0,
      reference: false,
      output: 'beauty',
      background: 'environment',
    });
    while (!tracer.launch({ budgetMs: 100, sampleLimit: samples }).done);
    const pixels = new Float32Array(size * size * 4);
    tracer.readFilm(pixels);
    return pixels;
  } finally {
    tracer.close();
  }
}

/** The summed difference in colour between two scenes' pictures, as a share of the first's sum. */
export async function difference(
  a: SceneContent,
  b: SceneContent,
  options?: Parameters<typeof render>[1],
): Promise<number> {
  const [first, second] = [await render(a, options), await render(b, options)];
  const sum = (valueAt: (at: number) => number): number =>
    first.reduce((total, _, at) => (at % 4 < 3 ? total + valueAt(at) : total), 0);
  return sum((at) => Math.abs(first[at] - second[at])) / sum((at) => first[at]);
}
