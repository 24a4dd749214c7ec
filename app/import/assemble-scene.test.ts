import { expect, test } from 'vitest';
import { importModels } from '.';
import { guessUnit, guessUpAxis } from './guess-frame';
import { scratchFolder } from './testing/tiny-files';
import { TinyGltf } from './testing/tiny-gltf';

/** Opens the same square once for each of `choices`, always through one cache. */
function squareOpener() {
  const { write, cacheDirectory } = scratchFolder();
  const path = write('square.glb', new TinyGltf().glb());
  return async (...choices) => {
    const stages = [];
    const sources = choices.map((choice) => ({ path, ...choice }));
    const scene = await importModels(sources, { cacheDirectory, onProgress: ({ stage }) => stages.push(stage) });
    return { ...scene, parsed: stages.includes('Reading') };
  };
}

test('another unit and up axis turn and scale the model, and parse nothing', async () => {
  const open = squareOpener();
  const stated = await open({});
  expect(stated.models[0]).toMatchObject({ upAxis: { from: 'file' }, metresPerUnit: { value: 1, from: 'file' } });
  const chosen = await open({ upAxis: 'z', unit: 'cm' });
  expect([chosen.parsed, chosen.meshes, chosen.fileBounds]).toEqual([false, stated.meshes, stated.fileBounds]);
  expect(chosen.bounds).toEqual({ min: [-0.01, 0, -0.01], max: [0.01, 0, 0.01] });
  expect(chosen.models[0].upAxis).toEqual({ value: 'z', from: 'user' });
});

test('added models share meshes, keep ids of their own, and can stand beside the others', async () => {
  const scene = await squareOpener()({}, {}, { beside: true });
  expect([scene.counts.triangles, scene.meshes.length]).toEqual([6, 1]);
  expect(scene.instances.map(({ id }) => id)).toEqual(['node', '[square.glb]/node', '[square.glb#2]/node']);
  expect(scene.instances.flatMap(({ materials }) => materials)).toEqual(scene.materials.map(({ id }) => id));
  expect(new Set(scene.materials.map(({ id }) => id)).size).toBe(3);
  expect(scene.instances.map(({ transform }) => transform[3])).toEqual([0, 0, 2.2]);
});

test('a refusal names the model at fault', async () => {
  await expect(squareOpener()({}, { path: 'gone.glb' })).rejects.toThrow('Cannot open gone.glb: no such file');
  await expect(squareOpener()({ variant: 'Red' })).rejects.toThrow('no material variant "Red": it has none');
});

test.each([
  ['a print on its bed', 'STL', [-20, -20, 0], [20, 20, 60], 'z', 0.001],
  ['a part about its centre', 'STL', [-20, -20, -20], [20, 20, 20], 'z', 0.001],
  ['a figure in centimetres', 'OBJ', [-40, 0, -20], [40, 180, 20], 'y', 0.01],
  ['a room that stands on Z', 'OBJ', [-3, -4, 0], [3, 4, 2.5], 'z', 1],
  ['a scan that floats', 'PLY', [-0.1, 0.05, -0.05], [0.1, 0.2, 0.04], 'y', 1],
  ['a survey', 'PLY', [512_000, 5_412_000, 110], [512_400, 5_412_300, 150], 'z', 1],
  ['a survey turned upright', 'OBJ', [512_000, 110, -5_412_300], [512_400, 150, -5_412_000], 'y', 1],
])('%s is guessed', (_, format, min, max, upAxis, unit) => {
  expect([guessUpAxis(format, { min, max }), guessUnit(format, { min, max })]).toEqual([upAxis, unit]);
});

test('parts of an assembly share a guess, and a model beside them has its own', async () => {
  const { write, cacheDirectory } = scratchFolder();
  const [screw, frame] = [2, 200].map((size) =>
    write(`${size}.obj`, `v 0 0 0\nv ${size} 0 0\nv 0 ${size} 0\nf 1 2 3\n`),
  );
  const units = async (beside) =>
    (await importModels([{ path: screw }, { path: frame, beside }], { cacheDirectory })).models.map(
      (model) => model.metresPerUnit.value,
    );
  expect([await units(false), await units(true)]).toEqual([
    [0.01, 0.01],
    [1, 0.01],
  ]);
});

test('a model that is left after another has gone keeps its ids, and a newcomer takes none of them', async () => {
  const scene = await squareOpener()({ idPrefix: '[square.glb]/' }, {});
  expect(scene.instances.map(({ id }) => id)).toEqual(['[square.glb]/node', '[square.glb#2]/node']);
});
