import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readChannels } from '../cli/testing/read-channels';
import { cubes, mixedScene } from '../document/testing/tiny-scene';
import { scratchFolder } from '../import/testing/tiny-files';
import { runSteps } from './film-passes';
import { captureExport } from './image-export';

const VIEW = { width: 5, height: 40, output: 'beauty' };
/** No two outputs are alike, and none shrinks. */
const filmFor = (output) => new Float32Array(800).map((_, at) => Math.abs(Math.sin(at + output.length) * 1e4) % 1);

async function exported(request) {
  let { output } = VIEW;
  const samplesOf = {};
  const tracer = {
    setView: (view) => (output = view.output),
    launch: ({ sampleLimit }) => ((samplesOf[output] = sampleLimit), { done: true }),
    readFilm: (film) => film.set(filmFor(output)),
  };
  const path = join(scratchFolder().folder, 'out.exr');
  const onWarning = vi.fn();
  const usual = { path, view: VIEW, display: {}, scene: null, samples: 4, budgetMs: 8, discardFilm: true, onWarning };
  const write = await runSteps(captureExport(tracer, { ...usual, ...request }));
  return { ...(await write()), ...readChannels(readFileSync(path)), samplesOf, warnings: onWarning.mock.calls.flat() };
}

const planeOf = (output, place) => [...filmFor(output).filter((_, at) => at % 4 === place)];

test('layers that outgrow the picture keep their values, and names follow the order of UTF-8', async () => {
  const scene = { instances: ['😀', 'Ａ', 'b'].map((id) => ({ id })), materials: [] };
  const { channels, lists } = await exported({ layers: ['normal', 'depth', 'objectId'], scene });
  expect(Object.keys(channels).join(' ')).toBe('A B G R Z normal.X normal.Y normal.Z objectId.Y');
  expect(channels).toMatchObject({ G: planeOf('beauty', 1), Z: planeOf('depth', 0), 'normal.Z': planeOf('normal', 2) });
  expect(lists).toEqual({ objectNames: ['b', 'Ａ', '😀'] });
});

test('with no denoiser, or one that fails, it warns and saves the image as traced', async () => {
  const { folder, write } = scratchFolder();
  const asTraced = (warning) => ({
    denoised: false,
    channels: { R: planeOf('beauty', 0) },
    warnings: [expect.stringMatching(warning)],
  });
  expect(await exported({ denoiser: { folder } })).toMatchObject(asTraced(/has no denoiser.*saved as it was traced/));
  write('denoise/tessera-denoise', '');
  chmodSync(join(folder, 'denoise/tessera-denoise'), 0o644);
  expect(await exported({ denoiser: { folder } })).toMatchObject(asTraced(/denoiser failed.*EACCES/));
});

test('guides get more samples only with strands, a volume or motion', async () => {
  const { folder, write } = scratchFolder();
  write('denoise/tessera-denoise', '');
  const guideSamples = async (scene, more = {}) =>
    (await exported({ scene, samples: 100, denoiser: { folder }, ...more })).samplesOf.normalGuide;
  const [mixed, still] = [mixedScene(), cubes([['box', [0, 0, 0]]])];
  const [box] = still.instances;
  const alone = mixed.instances.map((instance) => guideSamples({ ...mixed, instances: [instance] }));
  expect(await Promise.all(alone)).toEqual([16, 100, 100]);
  expect(await guideSamples({ ...still, instances: [{ ...box, motion: [box.transform, box.transform] }] })).toBe(100);
  expect(await guideSamples({ ...still, meshes: [{ ...still.meshes[0], poses: ['a', 'b'] }] })).toBe(100);
  expect(await guideSamples(still, { view: { ...VIEW, cameraMotion: [{}, {}] } })).toBe(100);
  expect(await guideSamples(mixed, { samples: 4096 })).toBe(128);
});
