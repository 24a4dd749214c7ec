import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { translation } from '../../document/affine';
import { importScene } from '../../import';
import { strandsOf } from '../../import/testing/import-strands';
import { hairFile } from '../../import/testing/tiny-hair';
import { difference } from '../testing/render';
import { TinyScene } from '../testing/round-trip';

/** The second begins where the first ends, and the third is a ring that ends in no width. */
const HAIR = hairFile({
  strands: [
    [0, 0, 0, 0, 1, 0, 1, 2, 0],
    [1, 2, 0, 2, 2, 0],
    [3, 0, 0, 3, 1, 0, 4, 1, 0, 3, 0, 0],
  ],
  thickness: [1, 0.5, 0.25, 0.25, 0.125, 0, 1, 1, 0],
  colors: Array.from({ length: 27 }, (_, at) => (at % 3) / 4 + (at > 20 ? 0.25 : 0)),
});
const OBJ = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nvt 0.5 1\nl 1/1 2/2 3/1\n';

async function withStrands({ name = 'a.hair', content = HAIR, strandWidth, material } = {}) {
  const tiny = new TinyScene();
  const { write, cacheDirectory } = tiny.scratch;
  const scene = await importScene(write(name, content), { cacheDirectory, strandWidth });
  const [file] = scene.meshes;
  tiny.scene.meshes.push(file);
  tiny.place({ mesh: file.id, materials: [tiny.material(material?.(tiny))] });
  return { tiny, file };
}

test('strands open again bit for bit, and their copies share them', async () => {
  const { tiny, file } = await withStrands();
  tiny.place({ mesh: file.id, transform: translation([9, 0, 0]) });
  const { json, reopened, warnings } = await tiny.export();
  const [first, copy] = json.meshes.map(({ primitives }) => primitives[0]);
  expect(copy).toEqual({ ...first, mode: 1, material: 1 });
  expect([reopened.counts.curves, reopened.report, warnings]).toEqual([6, [], [expect.stringContaining('thin lines')]]);
  expect(readFileSync(reopened.meshes[0].file)).toEqual(readFileSync(file.file));
});

test('the width that the user chose goes into the radii', async () => {
  const { tiny } = await withStrands({ strandWidth: 4 });
  expect(strandsOf((await tiny.export()).reopened)[0].radii).toEqual([2, 1, 0.5]);
});

test.each([
  ['no map', () => ({})],
  ['a colour map', (tiny) => ({ textures: { baseColor: tiny.slot({ colorSpace: 'srgb' }) } })],
  ['a projected map', (tiny) => ({ triplanar: true, textures: { roughness: tiny.slot() } })],
  ['a normal map', (tiny) => ({ textures: { normal: tiny.slot() } })],
  ['anisotropy', () => ({ anisotropy: 0.5 })],
])('UVs come back under a material with %s', async (_, material) => {
  const { tiny, file } = await withStrands({ name: 'a.obj', content: OBJ, material });
  const { reopened } = await tiny.export();
  expect([readFileSync(reopened.meshes[0].file), reopened.warnings]).toEqual([readFileSync(file.file), []]);
});

test('widened hair looks the same once opened again, and not as it does at its own width', async () => {
  const material = () => ({ hair: true, melanin: 0.25 });
  const [wide, plain] = await Promise.all([2, 1].map((strandWidth) => withStrands({ strandWidth, material })));
  const { reopened } = await wide.tiny.export();
  expect(await difference(wide.tiny.scene, reopened)).toBeLessThan(0.001);
  expect(await difference(plain.tiny.scene, reopened)).toBeGreaterThan(0.01);
});

test('a volume is left out, and the user is told', async () => {
  const tiny = new TinyScene();
  tiny.scene.meshes.push({ id: 'smoke', file: 'unread', volume: { voxels: 512, hasHeat: false } });
  tiny.place({ mesh: 'smoke' });
  await expect(tiny.export()).rejects.toThrow('only volumes');
  tiny.place();
  const { json, warnings } = await tiny.export();
  expect([json.nodes.length, json.materials.length, warnings]).toEqual([1, 1, [expect.stringContaining('Volumes')]]);
});
