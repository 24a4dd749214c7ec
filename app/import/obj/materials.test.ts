import { describe, expect, test } from 'vitest';
import { importInChunks } from '../testing/import-in-chunks';
import { png } from '../testing/tiny-files';

const CORNERS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n';
const FACE = 'f 1/1 2/1 3/1\n';
const IMAGE = png(1, 1, [200, 100, 50, 255]);
/** One run of four red pixels. */
const RUN_LENGTH_TGA = Buffer.from([0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 1, 0, 24, 0, 0x83, 0, 0, 255]);

const using = (...names) => CORNERS + names.map((name) => `usemtl ${name}\n${FACE}`).join('');
const reds = ({ objects }) => objects[0].materials.map(({ baseColor }) => baseColor[0]);

async function materialOf(statements, files = { 'a.png': IMAGE }, comment = '') {
  const mtl = `${comment}newmtl m\n${statements}\n`;
  const { objects, warnings } = await importInChunks({
    'a.obj': `mtllib m.mtl\n${using('m')}`,
    'm.mtl': mtl,
    ...files,
  });
  return { ...objects[0].materials[0], warnings };
}

describe('libraries', () => {
  test('may be several, with blanks in their names, and the first to define a name wins', async () => {
    const result = await importInChunks({
      'a.obj': `mtllib my paints.mtl b.MTL\n${using('x', 'y', 'z')}mtllib "c.mtl" # late\n`,
      'my paints.mtl': 'newmtl x\nKd 0.1\n',
      'b.mtl': 'newmtl x\nKd 0.9\nnewmtl y\nKd 0.2\n',
      'c.mtl': 'newmtl z\nKd 0.3\n',
    });
    expect([reds(result), result.warnings]).toEqual([[0.1, 0.2, 0.3], []]);
  });

  test('names match exactly if they can, and else loosely', async () => {
    const result = await importInChunks({
      'a.obj': `mtllib m.mtl\n${using('Material #1', 'Material #2', 'OLD_OAK', 'red', 'Red', 'red #again')}`,
      'm.mtl': ['Material #1', 'Material #2', 'old oak', 'red', 'Red']
        .map((name, i) => `newmtl ${name}\nKd 0.${i + 1}\n`)
        .join(''),
    });
    expect(reds(result)).toEqual([0.1, 0.2, 0.3, 0.4, 0.5, 0.4]);
  });

  test('names in an old code page stay distinct', async () => {
    const result = await importInChunks({
      'a.obj': Buffer.from(`mtllib m.mtl\n${using('\xc4\xf3', '\xd1\xf2')}`, 'latin1'),
      'm.mtl': Buffer.from('newmtl \xc4\xf3\nKd 0.1\nnewmtl \xd1\xf2\nKd 0.2\n', 'latin1'),
    });
    expect(reds(result)).toEqual([0.1, 0.2]);
  });

  test.each(['', 'mtllib renamed.mtl\n'])("one with the model's own name stands in after %j", async (statement) => {
    const result = await importInChunks({ 'a.obj': statement + using('x'), 'a.mtl': 'newmtl x\nKd 0.1\n' });
    expect([reds(result), result.warnings]).toEqual([[0.1], [expect.stringContaining('"a.mtl" is used')]]);
  });

  test.each([
    ['is missing', {}, /"m.mtl".*missing/],
    ['is something else', { 'm.mtl': 'secret words' }, /^File "m.mtl": it is not a material library.$/],
    ['lacks the material', { 'm.mtl': 'newmtl y\n' }, /"x": it is not defined/],
  ])('one that %s gives one warning and the default', async (_, files, warning) => {
    const result = await importInChunks({ 'a.obj': `mtllib m.mtl\n${using('x')}`, ...files });
    expect([reds(result), result.warnings]).toEqual([[0.6], [expect.stringMatching(warning)]]);
  });
});

test.each([
  ['Kd 0.1 0.2 0.3\nKe 4 5 6\nNi 1.33', { baseColor: [0.1, 0.2, 0.3], emission: [4, 5, 6], ior: 1.33 }],
  ['KD 255 0 51', { baseColor: [1, 0, 0.2] }],
  ['Ns 250\nKs 0.25 0.125 0\nNi 1', { roughness: 0.5, specular: 0.5, specularColor: [1, 0.5, 0], ior: 1.5 }],
  ['Ks 1 1 1\nillum 1', { specular: 0 }],
  ['Pr 0.25\nPm 1\nNs 0', { roughness: 0.25, metallic: 1 }],
  ['d 0.25\nTr 0.5', { opacity: 0.25, alphaMode: 'blend' }],
  ['Tr 0.25', { opacity: 0.75, alphaMode: 'blend' }],
  ['Tr 1', { opacity: 1, warnings: [expect.stringContaining('made opaque')] }],
  ['Kd 0.01\nKs 0.95\nillum 5', { metallic: 1, baseColor: [0.95, 0.95, 0.95] }],
  ['Ka 1 1 1\nKd 0.8\nKs 0.5\nillum 3\nTf 1 1 1\nPc 0', { metallic: 0, warnings: [] }],
  ['Pc 0.5\nPcr 0.25', { clearcoat: 0.5, clearcoatRoughness: 0.25, warnings: [] }],
  ['Ps 0.25', { sheenColor: [0.25, 0.25, 0.25], sheenRoughness: 0.5 }],
  ['aniso 7\nanisor 0.25', { anisotropy: 1, anisotropyRotation: Math.PI / 2 }],
  ['Kd 0\nillum 7\nNi 1.33\nd 0.5', { transmission: 1, solid: true, baseColor: [1, 1, 1], alphaMode: 'opaque' }],
  ['illum 6\nNi 1.5\nTf 1 0.5 0', { transmission: 1, baseColor: [1, 0.5, 0], warnings: [] }],
  ['Tf 1 0 0\nPc x\nKd spectral a.rfl\ndisp a.png', { warnings: Array(4).fill(expect.stringContaining('is ignored')) }],
])('the statements %j', async (statements, expected) => {
  expect(await materialOf(statements)).toMatchObject(expected);
});

test.each([
  'illum 4\nTf 1 1 1\nNi 1.5',
  'illum 7\nNi 1',
  'illum 7\nNi 1.5\nTf 0 0 0',
  'Pc 0\nPcr 0.03\nPs 0\nanisor 0.5',
])('the statements %j add no layer', async (statements) => {
  expect(Object.keys(await materialOf(statements))).toEqual(Object.keys(await materialOf('')));
});

describe('maps', () => {
  test('a colour map replaces Kd, which comes back if the image is missing, unless it is black', async () => {
    expect((await materialOf('Kd 0 0 0\nmap_Kd a.png')).baseColor).toEqual([1, 1, 1]);
    expect((await materialOf('Kd 1 0 0\nmap_Kd lost.png')).baseColor).toEqual([1, 0, 0]);
    expect((await materialOf('Kd 0 0 0\nmap_Kd lost.png')).baseColor).toEqual([0.6, 0.6, 0.6]);
  });

  test.each([
    ['maps\\Old Oak.png', 'maps/old oak.png', IMAGE],
    ['C:\\Users\\someone\\My Project\\a.png', 'a.png', IMAGE],
    ['"a b.png" # bark', 'a b.png', IMAGE],
    ['-s 1 1 1 01 bark.png', '01 bark.png', IMAGE],
    ['-blendu off -blendv on -cc off -boost 1 -texres 512 -t 0 0 0 -o 0 1.png', '1.png', IMAGE],
    ['a b.png -s 2 2 1 -clamp on # bark', 'a b.png', IMAGE],
    ['"a b.png" -o 1', 'a b.png', IMAGE],
    ['oak -s 2 old.png', 'oak -s 2 old.png', IMAGE],
    ['oak -type b.png', 'oak -type b.png', IMAGE],
    ['a.tga', 'a.tga', RUN_LENGTH_TGA],
  ])('map_Kd %s finds its file', async (text, name, content) => {
    const { textures, warnings } = await materialOf(`map_Kd ${text}`, { [name]: content });
    expect([Object.keys(textures), warnings]).toEqual([['baseColor'], []]);
  });

  test('options place, clamp and scale it', async () => {
    const { textures, baseColor } = await materialOf('MAP_KD -s 2 4 -O 0.5 0.25 0 -clamp on -mm 0 0.5 a.png');
    expect(textures.baseColor).toMatchObject({ wrapU: 'clamp', wrapV: 'clamp' });
    expect(textures.baseColor.transform.map((value) => value + 0)).toEqual([2, 0, 0.5, 0, 4, -3.25]);
    expect(baseColor).toEqual([0.5, 0.5, 0.5]);
  });

  test.each([
    ['map_d a.png', { alphaMode: 'blend', textures: { opacity: { channel: 3 } } }],
    ['map_d -imfchan g a.png', { textures: { opacity: { channel: 1 } } }],
    ['map_Bump -bm 0.5 a.png', { normalScale: 0.5, textures: { normal: { colorSpace: 'linear' } } }],
    ['bump a.png -bm 0.25', { normalScale: 0.25, warnings: [] }],
    ['bump a.png -bm 0.5 -imfchan l', { normalScale: 0.5, warnings: [] }],
    ['map_Kd -mm 0 0.5 a.png -clamp on', { baseColor: [0.5, 0.5, 0.5], textures: { baseColor: { wrapU: 'clamp' } } }],
    ['map_Ps a.png', { sheenColor: [1, 1, 1], sheenRoughness: 0.5, textures: { sheenColor: { colorSpace: 'srgb' } } }],
    ['map_Pc a.png\nmap_Pcr a.png', { clearcoat: 1, textures: { clearcoat: {}, clearcoatRoughness: {} } }],
    ['Pc 0.5\nPcr 0.25\nmap_Pc lost.png', { clearcoat: 0.5, clearcoatRoughness: 0.25 }],
    ['norm a.png', { textures: { normal: {} } }],
    ['Ke 0 0 0\nmap_Ke a.png', { emission: [1, 1, 1], textures: { emissive: { colorSpace: 'srgb' } } }],
    ['Ks 0 0 0\nmap_Ks a.png', { specular: 1, textures: { specularColor: {} } }],
    ['map_Ns a.png', { roughness: 1, textures: { roughness: { invert: true } } }],
    [
      'map_Pr a.png\nmap_Pm -imfchan b a.png',
      { metallic: 1, textures: { roughness: { invert: false }, metallic: { channel: 2 } } },
    ],
    ['map_Ka a.png\nmap_Kd a.png\nmap_Ks\nbump .\\', { warnings: [] }],
  ])('%j', async (statements, expected) => {
    expect(await materialOf(statements)).toMatchObject(expected);
  });

  test('a height map lies over a normal map, unless it is the same image', async () => {
    const both = await materialOf('norm a.png\nbump -bm 2 b.png', { 'a.png': IMAGE, 'b.png': IMAGE });
    expect(both).toMatchObject({ normalScale: 1, bumpScale: 0.02, textures: { normal: {}, bump: {} }, warnings: [] });
    expect(Object.keys((await materialOf('norm a.png\nbump a.png')).textures)).toEqual(['normal']);
  });

  test("Blender's own meanings hold in its files", async () => {
    const blender = (statements) => materialOf(statements, undefined, "# Blender 4.0 MTL File: 'a'\n");
    expect((await blender('Ka 0.75 0.75 0.75\nillum 3')).metallic).toBe(0.75);
    expect(await blender('Kd 1 0 0\nTf 0.5 0.5 0.5')).toMatchObject({ baseColor: [1, 0, 0], transmission: 0.5 });
    expect((await blender('map_Ns a.png\nmap_refl a.png')).textures).toMatchObject({
      roughness: { invert: false },
      metallic: {},
    });
  });

  test.each([
    [{ 'a.png': IMAGE }, 0],
    [{}, 3],
    [{ 'a.png': '' }, 3],
    [{ 'a.png': 'version https://git-lfs.github.com/spec/v1\n' }, 3],
  ])('vertex colours give way to a texture, if it is there', async (files, coloredCorners) => {
    const obj = `mtllib m.mtl\n${using('m').replace(/^v .*/gm, '$& 1 0 0')}`;
    const { objects } = await importInChunks({ 'a.obj': obj, 'm.mtl': 'newmtl m\nmap_Kd a.png\n', ...files });
    expect(objects[0].colors).toHaveLength(coloredCorners);
  });

  test('vertex colours give way on the textured faces alone', async () => {
    const { objects } = await importInChunks({
      'a.obj': `mtllib m.mtl\n${using('m', 'plain').replace(/^v .*/gm, '$& 1 0 0')}`,
      'm.mtl': 'newmtl m\nmap_Kd a.png\nnewmtl plain\nKd 1\n',
      'a.png': IMAGE,
    });
    expect(objects[0].colors.map(String)).toEqual([...Array(3).fill('1,1,1'), ...Array(3).fill('1,0,0')]);
  });
});
