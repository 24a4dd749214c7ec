import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../testing/world';
import { chooseFiles } from './choose-files';

test('models open together, and the other files are where their side files may be', async () => {
  expect(await chooseFiles(['a.bin', 'sky.EXR', 'a.gltf', 'a.png', 'b.OBJ', 'b.mtl', '._b.OBJ', 'a.gltf'])).toEqual({
    models: ['a.gltf', 'b.OBJ'],
    lights: ['sky.EXR'],
    sideFiles: ['a.bin', 'sky.EXR', 'a.png', 'b.mtl'],
    foreign: [],
  });
});

test('one model in several formats opens once, in the best, but namesakes in one format all open', async () => {
  const choice = await chooseFiles(['Chair.obj', 'chair.zip', 'chair.glb', 'chair.blend', 'desk.step']);
  expect(choice).toMatchObject({ models: ['chair.glb'], foreign: ['desk.step'], sideFiles: [] });
  expect((await chooseFiles(['a/scene.gltf', 'b/scene.gltf'])).models).toHaveLength(2);
});

test.each([
  'rock_nor_gl_4k.exr',
  'RockNormal.exr',
  'wall-Displacement.1001.exr',
  'rough.hdr',
  'hull_BaseColor_2K.exr',
  'normalmap.exr',
])('%s beside a model is a texture, and alone a light', async (name) => {
  expect((await chooseFiles(['rock.obj', name])).lights).toEqual([]);
  expect((await chooseFiles([name])).lights).toEqual([name]);
});

test.each(['metal_workshop_4k.hdr', 'rough_sea.exr', 'old_farm_2k.exr', 'manor.hdr'])('%s is a light', async (name) => {
  expect((await chooseFiles(['rock.obj', name])).lights).toEqual([name]);
});

test('a folder is a model if it holds one at any depth, and otherwise a place for side files', async () => {
  const root = temporaryFolder();
  for (const name of ['kit.v2/source/a.fbx', 'maps.obj/a.png', 'maps.obj/._a.fbx', 'maps.obj/__MACOSX/a.fbx']) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), '');
  }
  const [kit, maps] = [join(root, 'kit.v2'), join(root, 'maps.obj')];
  expect(await chooseFiles([maps, kit])).toMatchObject({ models: [kit], sideFiles: [maps] });
});

test('beside other files a table is a model only if it holds numbers, and alone it always is', async () => {
  const root = temporaryFolder();
  const write = (name, text) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
    return join(root, name);
  };
  const licence = write('maps/licence.txt', 'Version 1.0, 2 May 2024\nUse it freely.\n');
  const parts = write('parts.csv', 'bolt,4,8,20\nnut,4,8,6\n');
  const scan = write('survey/scan.csv', Buffer.from('\uFEFFX;Y;Z\r\n1,5;2;-3e1\r\n"4";"5";"6"\r\n', 'utf16le'));
  expect(await chooseFiles(['a.glb', licence, parts, scan])).toMatchObject({
    models: ['a.glb', scan],
    sideFiles: [licence, parts],
  });
  expect((await chooseFiles([licence, 'wood.png'])).models).toEqual([]);
  expect((await chooseFiles([dirname(licence), dirname(scan)])).models).toEqual([dirname(scan)]);
  expect((await chooseFiles([licence, scan])).models).toEqual([scan]);
  expect((await chooseFiles([parts])).models).toEqual([parts]);
});
