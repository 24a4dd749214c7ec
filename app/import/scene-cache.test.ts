import { existsSync, readdirSync, rmSync, truncateSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importScene } from '.';
import { png, readMesh, readTexture, scratchFolder } from './testing/tiny-files';
import { TinyGltf, texturedWith } from './testing/tiny-gltf';

function texturedModel() {
  const scratch = scratchFolder();
  const write = (name, content) => scratch.write(`chair/${name}`, content);
  const path = write('model.gltf', new TinyGltf().text(texturedWith('map.png')));
  const open = async () => {
    const stages = [];
    const onProgress = ({ stage }) => stages.push(stage);
    const scene = await importScene(path, { cacheDirectory: scratch.cacheDirectory, onProgress });
    return { scene, parsed: stages.includes('Reading') };
  };
  return { write, open };
}

/** Each size makes another mesh file, of 4 KB. */
function triangleSoup(size) {
  const gltf = new TinyGltf();
  const POSITION = gltf.accessor(
    'VEC3',
    Array.from({ length: 720 }, (_, i) => size * (i % 7)),
  );
  return gltf.glb({ meshes: [{ primitives: [{ attributes: { POSITION } }] }] });
}

test('reopening an unchanged file parses nothing and gives the same scene', async () => {
  const { write, open } = texturedModel();
  write('map.png', png(1, 1, [1, 2, 3, 255]));
  const [first, second] = [await open(), await open()];
  expect([first.parsed, second.parsed]).toEqual([true, false]);
  expect(JSON.stringify(second.scene)).toBe(JSON.stringify(first.scene));
});

test('a side file that turns up, changes or goes is noticed', async () => {
  const { write, open } = texturedModel();
  expect((await open()).scene.textures).toEqual([]);
  write('MAP.png', png(1, 1, [1, 2, 3, 255]));
  expect(readTexture((await open()).scene.textures[0]).texels).toEqual([1, 2, 3, 255]);
  const path = write('MAP.png', png(1, 1, [4, 5, 6, 255]));
  expect(readTexture((await open()).scene.textures[0]).texels).toEqual([4, 5, 6, 255]);
  rmSync(path);
  expect((await open()).scene.textures).toEqual([]);
});

test('a file that has nothing to do with a missing one voids nothing', async () => {
  const { write, open } = texturedModel();
  await open();
  write('render.png', png(1, 1, [1, 2, 3, 255]));
  expect((await open()).parsed).toBe(false);
  write('textures/map.tga', png(1, 1, [1, 2, 3, 255]));
  expect((await open()).scene.textures).toHaveLength(1);
});

test.each([
  ['deleted', (file) => rmSync(file)],
  ['cut short', (file) => truncateSync(file, 70)],
])('a cache file that was %s is written again', async (_, damage) => {
  const { write, open } = texturedModel();
  write('map.png', png(1, 1, [1, 2, 3, 255]));
  damage((await open()).scene.meshes[0].file);
  expect(readMesh((await open()).scene.meshes[0]).indices).toHaveLength(6);
});

test('the least recently used files are evicted first', async () => {
  const { write, cacheDirectory } = scratchFolder();
  const paths = [1, 2, 3].map((size) => write(`${size}.glb`, triangleSoup(size)));
  const open = async (index) =>
    (await importScene(paths[index], { cacheDirectory, cacheLimitBytes: 12_000 })).meshes[0].file;
  const [first, second] = [await open(0), await open(1)];
  utimesSync(first, 1000, 1000);
  utimesSync(second, 2000, 2000);
  await open(0);
  expect([first, second, await open(2)].map((file) => existsSync(file))).toEqual([true, false, true]);
});

test('files in use and files that are not ours outlast any limit, and abandoned partial files do not', async () => {
  const { write, cacheDirectory } = scratchFolder();
  const open = async (size, keep) =>
    (await importScene(write(`${size}.glb`, triangleSoup(size)), { cacheDirectory, cacheLimitBytes: 0, keep }))
      .meshes[0];
  const foreign = write('cache/notes.mesh', 'mine');
  const [abandoned, underWay] = ['a', 'b'].map((digit) => write(`cache/${digit.repeat(36)}.partial`, 'half'));
  utimesSync(abandoned, 1000, 1000);
  const shown = await open(1);
  const next = await open(2, [shown.file]);
  expect([shown.file, next.file, foreign, underWay].filter((file) => !existsSync(file))).toEqual([]);
  expect(readdirSync(cacheDirectory)).toHaveLength(5); // Those four, and the record of the last import.
});

test('a cache that cannot be written is named as the cause', async () => {
  const { write } = scratchFolder();
  const path = write('model.glb', new TinyGltf().glb());
  await expect(importScene(path, { cacheDirectory: path })).rejects.toThrow(/the scene cache in .* cannot be written/);
});
