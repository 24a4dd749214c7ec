import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { importScene } from '..';
import { png, readTexture, scratchFolder } from '../testing/tiny-files';
import { TinyGltf, texturedWith } from '../testing/tiny-gltf';

const [RED, BLUE] = [png(1, 1, [255, 0, 0, 255]), png(1, 1, [0, 0, 255, 255])];
const model = (uri) => Buffer.from(new TinyGltf().text(texturedWith(uri)));
const quadObj = (library) =>
  `mtllib ${library}\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1 4/1\n`;
const paintMtl = (image) => `newmtl paint\nmap_Kd ${image}\n`;
const colorsOf = (scene) => scene.textures.map((texture) => (readTexture(texture).texels[0] ? 'red' : 'blue'));

/** Writes `files`, and opens the path `opened` among them. */
async function open(files, opened, options = () => ({})) {
  const { folder, write, cacheDirectory } = scratchFolder();
  for (const [name, content] of Object.entries(files)) write(`work/${name}`, content);
  const at = (name) => join(folder, 'work', name);
  return importScene(at(opened), { cacheDirectory, ...options(at) });
}

describe('an image is found', () => {
  test.each([
    ['D:\\jobs\\chair\\maps\\oak\\wood.png', 'chair/maps/oak/wood.png'],
    ['/Users/artist/Desktop/wood.png', 'chair/Textures/WOOD.png'],
    ['file:///C:/art/wood%20dark.png', 'chair/wood dark.png'],
    ['\\\\server\\share\\wood.png', 'chair/wood.png'],
    ['"wood.png" ', 'chair/wood.png'],
    ['wood.png', 'textures/wood.png'],
    ['wood.png', 'chair/chair.fbm/wood.png'],
  ])('from %s at %s', async (uri, name) => {
    const scene = await open({ 'chair/chair.gltf': model(uri), [name]: RED }, 'chair/chair.gltf');
    expect([colorsOf(scene), scene.warnings]).toEqual([['red'], []]);
  });

  test('in the folder that agrees best with its path', async () => {
    const files = { 'a.gltf': model('C:/x/seat/color.png'), 'maps/back/color.png': BLUE, 'maps/seat/color.png': RED };
    const scene = await open(files, 'a.gltf');
    expect(colorsOf(scene)).toEqual(['red']);
    expect(scene.models[0].sideFiles).toEqual([expect.stringMatching(/maps.seat.color\.png$/)]);
    expect(scene.report).toEqual([
      {
        kind: 'assumed',
        model: 0,
        subject: { type: 'image', name: 'C:/x/seat/color.png' },
        text: 'read from "maps/seat/color.png"',
      },
    ]);
  });

  test('in another format, with a warning', async () => {
    const scene = await open({ 'a.gltf': model('wood.tga'), 'wood.png': RED }, 'a.gltf');
    expect([colorsOf(scene), scene.warnings]).toEqual([['red'], ['Image "wood.tga": read from "wood.png".']]);
  });

  test.each([
    ['a Photoshop file that is there', 'wood.psd', { 'wood.psd': '8BPS', 'wood.png': RED }],
    ['a name in a Windows code page', 'T\uFFFDr.png', { 'Tür.png': RED, 'Tor.png': BLUE }],
    ['a name that lost its no-break space', 'old  oak.png', { 'old\u00A0oak.png': RED }],
  ])('for %s, with a warning', async (_, uri, files) => {
    const scene = await open({ 'a.gltf': model(uri), ...files }, 'a.gltf');
    expect([colorsOf(scene), scene.report]).toMatchObject([['red'], [{ kind: 'repaired' }]]);
  });

  test('for a garbled name only if one file fits it', async () => {
    const scene = await open({ 'a.gltf': model('T\uFFFDr.png'), 'Tür.png': RED, 'Tör.png': BLUE }, 'a.gltf');
    expect(scene.report).toMatchObject([{ kind: 'missing' }]);
  });

  test('beside the model, when its material library lies deeper', async () => {
    const files = { 'a.obj': quadObj('mtl/a.mtl'), 'mtl/a.mtl': paintMtl('D:\\job\\oak\\t.png'), 'oak/t.png': RED };
    expect(colorsOf(await open(files, 'a.obj'))).toEqual(['red']);
  });

  test('in a linked texture folder', async () => {
    const { folder, write, cacheDirectory } = scratchFolder();
    const path = write('chair/a.gltf', model('wood.png'));
    write('library/wood.png', RED);
    symlinkSync(join(folder, 'library'), join(folder, 'chair/textures'));
    expect(colorsOf(await importScene(path, { cacheDirectory }))).toEqual(['red']);
  });

  test("where the user points, and not among another model's files", async () => {
    const files = { 'a.gltf': model('wood.png'), 'other/deep/wood.png': RED, 'other/oak.png': BLUE };
    expect((await open(files, 'a.gltf')).report).toMatchObject([{ kind: 'missing', subject: { name: 'wood.png' } }]);
    expect(colorsOf(await open(files, 'a.gltf', (at) => ({ searchPaths: [at('other')] })))).toEqual(['red']);
    expect(colorsOf(await open(files, 'a.gltf', (at) => ({ searchPaths: [at('other/deep/wood.png')] })))).toEqual([
      'red',
    ]);
    expect(colorsOf(await open(files, 'a.gltf', (at) => ({ located: { 'wood.png': at('other/oak.png') } })))).toEqual([
      'blue',
    ]);
  });
});

test("a buffer is not taken from another model's folder", async () => {
  const text = new TinyGltf().text({ buffers: [{ uri: 'scene.bin', byteLength: 999 }] });
  const files = {
    'chair/scene.gltf': text,
    'textured-table/scene.bin': Buffer.alloc(999),
    'scene/scene.bin': Buffer.alloc(999),
  };
  await expect(open(files, 'chair/scene.gltf')).rejects.toThrow(/scene\.bin.*missing/);
  await expect(open({ ...files, 'scene/scene.gltf': text, 'textured-table/scene.gltf': text }, '.')).rejects.toThrow(
    /scene\.bin.*missing/,
  );
});

test('a saved web page is not read as a buffer or an archive', async () => {
  const page = `<!DOCTYPE html>${'<p>Sign in</p>'.repeat(99)}`;
  const text = new TinyGltf().text({ buffers: [{ uri: 'data.bin', byteLength: 999 }] });
  await expect(open({ 'a.gltf': text, 'data.bin': page }, 'a.gltf')).rejects.toThrow(/data\.bin.*web page/);
  await expect(open({ 'a.zip': page }, 'a.zip')).rejects.toThrow(/web page/);
});

test('a pipe is not read', async () => {
  const { folder, write, cacheDirectory } = scratchFolder();
  execFileSync('mkfifo', [join(folder, 'wood.png')]);
  const scene = await importScene(write('a.gltf', model('wood.png')), { cacheDirectory });
  expect(scene.warnings).toEqual([expect.stringContaining('a device or a pipe')]);
});

test('a refusal names the buffer that the user can point to', async () => {
  const text = new TinyGltf().text({ buffers: [{ uri: 'data.bin', byteLength: 999 }] });
  await expect(open({ 'a.gltf': text }, 'a.gltf')).rejects.toMatchObject({ missingFile: 'data.bin' });
});

describe('archives and folders', () => {
  const KIT = { 'kit/b.gltf': model('b.png'), 'kit/old/a.gltf': model('a.png'), 'art/a.png': BLUE, 'art/b.png': RED };

  test.each([
    ['a compressed archive', { 'kit.zip': zipSync(KIT) }, 'kit.zip'],
    ['a stored archive', { 'kit.ZIP': zipSync(KIT, { level: 0 }) }, 'kit.ZIP'],
    ['a folder', KIT, '.'],
  ])('%s opens the model nearest its top, or the one chosen', async (_, files, opened) => {
    const scene = await open(files, opened);
    expect([colorsOf(scene), scene.models[0].members]).toEqual([['red'], ['kit/b.gltf', 'kit/old/a.gltf']]);
    expect(scene.warnings).toEqual([expect.stringContaining('opened "kit/b.gltf", and not 1 other model')]);
    const chosen = await open(files, opened, () => ({ member: 'kit/old/a.gltf' }));
    expect([colorsOf(chosen), chosen.warnings]).toEqual([['blue'], []]);
  });

  test("a store's archive within an archive finds the outer one's textures", async () => {
    const outer = zipSync({ 'source/model.zip': zipSync({ 'a.gltf': model('grün.png') }), 'textures/grün.png': RED });
    expect(colorsOf(await open({ 'a.zip': outer }, 'a.zip'))).toEqual(['red']);
  });

  test("a store's archive within a folder finds the folder's textures", async () => {
    const files = { 'source/model.zip': zipSync({ 'a.gltf': model('wood.png') }), 'textures/wood.png': RED };
    expect(colorsOf(await open(files, '.'))).toEqual(['red']);
  });

  test('a bad archive in a folder is named, and the next one opens', async () => {
    const scene = await open({ 'a.zip': '', 'b.zip': zipSync({ 'b.gltf': model('b.png'), 'b.png': RED }) }, '.');
    expect(scene.warnings).toEqual(['File "a.zip": left out, since the file is empty.']);
    await expect(open({ 'a.zip': '' }, '.')).rejects.toThrow('"a.zip" in it: the file is empty');
  });

  test("another model's image is the last choice, and comes with a warning", async () => {
    const files = { 'chair/a.gltf': model('t.png'), 'table/b.gltf': model('t.png'), 'table/maps/t.png': BLUE };
    expect(colorsOf(await open({ ...files, 'chair/t.tga': RED }, '.'))).toEqual(['red']);
    expect((await open(files, '.')).warnings).toContain('Image "t.png": read from "../table/maps/t.png".');
  });

  test('names that climb out of an archive stay in it, and nothing that it unpacked is left', async () => {
    const { folder, write, cacheDirectory } = scratchFolder();
    const path = write('in/a.zip', zipSync({ '../a.gltf': model('../../wood.png'), '../../wood.png': RED }));
    expect(colorsOf(await importScene(path, { cacheDirectory }))).toEqual(['red']);
    const left = readdirSync(folder, { recursive: true }).filter((name) => !/\.(mesh|texture|import)$/.test(name));
    expect(left.sort()).toEqual(['cache', 'in', 'in/a.zip']);
  });

  /** Sets a word of the one entry in the archive's directory. */
  function altered(offset, value) {
    const bytes = Buffer.from(zipSync({ 'a.gltf': model('a.png') }));
    bytes.writeUInt32LE(value, bytes.lastIndexOf('PK\x01\x02') + offset);
    return bytes;
  }

  test.each([
    ['a wrong checksum', altered(16, 1), /checksum/],
    ['a size that its data cannot hold', altered(24, 2 ** 31), /promises 2,147,483,648 bytes/],
    ['encryption', altered(8, 0x0008_0001), /encrypted/],
    ['another method', altered(8, 0x000e_0000), /method that is not read/],
    ['only a Blender project', zipSync({ 'a.blend': RED }), /"a.blend", it is a Blender project; .*glTF/],
  ])('an archive with %s is refused', async (_, bytes, cause) => {
    await expect(open({ 'a.zip': bytes }, 'a.zip')).rejects.toThrow(cause);
  });
});

test.each([
  ['a.blend', /Blender.*Export > glTF/],
  ['a.STEP', /STEP; export a mesh/],
  ['a.abc', /Alembic.*export/],
  ['a.mtl', /open the \.obj/],
  ['notes', /reads scenes from \.glb/],
  ['a.constructor', /reads scenes from \.glb/],
])('%s is told what to export', async (name, advice) => {
  await expect(open({ [name]: 'data' }, name)).rejects.toThrow(advice);
});

function binaryStl() {
  const bytes = Buffer.alloc(134);
  bytes.write('ply wood shelf');
  bytes.writeUInt32LE(1, 80);
  [0, 0, 0, 1, 0, 0, 0, 1, 0].forEach((value, index) => bytes.writeFloatLE(value, 96 + 4 * index));
  return bytes;
}

test.each([
  ['glTF', `\uFEFF${model('a.png')}`],
  [
    'STL',
    'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid',
  ],
  ['STL', binaryStl()],
  ['USD', '#usda 1.0\ndef Cube "a" {}'],
])('a file with no extension is told to be %s by its content', async (format, content) => {
  expect((await open({ download: content }, 'download')).models[0].format).toBe(format);
});
