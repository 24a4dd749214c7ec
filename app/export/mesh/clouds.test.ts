import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { translation } from '../../document/affine';
import { DEFAULT_POINT_STYLE } from '../../document/points';
import { importScene } from '../../import';
import { TinyScene } from '../testing/round-trip';

const POINTS = 0;
const COUNT = 256;
const FIELDS = { position: 'x y z', color: 'red green blue', normal: 'nx ny nz', intensity: 'intensity' };

/** A spiral over a sphere, in every value of a colour. The last `bare` points have no normal. */
async function withCloud(fields, { bare = 0, material } = {}) {
  const tiny = new TinyScene();
  const rows = Array.from({ length: COUNT }, (_, at) => {
    const y = (2 * at + 1) / COUNT - 1;
    const position = [Math.cos(2.4 * at) * Math.sqrt(1 - y * y), y, Math.sin(2.4 * at) * Math.sqrt(1 - y * y)];
    const normal = at < COUNT - bare ? position : [0, 0, 0];
    const values = { position, normal, color: [at, 255 - at, (7 * at) % 256], intensity: [at] };
    return fields.flatMap((field) => values[field]).join(' ');
  });
  const properties = fields.flatMap((field) =>
    FIELDS[field].split(' ').map((name) => `property ${field === 'color' ? 'uchar' : 'float'} ${name}`),
  );
  const ply = ['ply', 'format ascii 1.0', `element vertex ${COUNT}`, ...properties, 'end_header', ...rows, ''];
  const { write, cacheDirectory } = tiny.scratch;
  const [cloud] = (await importScene(write('scan.ply', ply.join('\n')), { cacheDirectory })).meshes;
  tiny.scene.meshes.push(cloud);
  tiny.place({ mesh: cloud.id, materials: [tiny.material(material?.(tiny))] });
  return { tiny, cloud };
}

test.each([
  [['position'], 0, [['POSITION']]],
  [['position', 'color'], 0, [['COLOR_0', 'POSITION']]],
  [['position', 'normal'], 0, [['NORMAL', 'POSITION']]],
  [
    ['position', 'color', 'normal'],
    10,
    [
      ['COLOR_0', 'NORMAL', 'POSITION'],
      ['COLOR_0', 'POSITION'],
    ],
  ],
])('a cloud of %j, with %i normals lacking, opens again bit for bit', async (fields, bare, semantics) => {
  const { tiny, cloud } = await withCloud(fields, { bare });
  const { json, reopened, warnings } = await tiny.export();
  const [{ primitives }] = json.meshes;
  expect(primitives.map(({ mode, attributes }) => [mode, Object.keys(attributes).sort()])).toEqual(
    semantics.map((names) => [POINTS, names]),
  );
  expect([warnings, reopened.meshes.length, reopened.instances[0].id]).toEqual([[], 1, 'object0']);
  expect(readFileSync(reopened.meshes[0].file)).toEqual(readFileSync(cloud.file));
});

test('copies share their points whatever their materials, beside a mesh', async () => {
  const { tiny, cloud } = await withCloud(['position', 'color']);
  tiny.place();
  tiny.place({ mesh: cloud.id, materials: [tiny.material({ metallic: 1 })], transform: translation([3, 0, 0]) });
  const { json, reopened } = await tiny.export();
  const [first, , copy] = json.nodes.map(({ mesh }) => json.meshes[mesh].primitives[0]);
  expect(copy.attributes).toEqual(first.attributes);
  expect(copy.material).not.toBe(first.material);
  expect(reopened.counts).toMatchObject({ triangles: 2, points: 2 * COUNT });
});

test.each([
  ['a colour map', (tiny) => ({ triplanar: true, textures: { baseColor: tiny.slot({ colorSpace: 'srgb' }) } })],
  ['anisotropy', () => ({ anisotropy: 0.5 })],
])('a material with %s is valid on points, and comes back', async (_, material) => {
  const { tiny } = await withCloud(['position', 'normal'], { material, bare: 10 });
  const summaryOf = ({ triplanar = false, anisotropy = 0, textures }) => [triplanar, anisotropy, Object.keys(textures)];
  expect((await tiny.export()).reopened.materials.map(summaryOf)).toEqual(tiny.scene.materials.map(summaryOf));
});

test('what glTF has no place for is named', async () => {
  const { tiny } = await withCloud(['position', 'intensity']);
  tiny.scene.pointStyle = { ...DEFAULT_POINT_STYLE, size: 2 };
  expect((await tiny.export()).warnings).toEqual([
    expect.stringContaining('intensities'),
    expect.stringContaining('Points panel'),
  ]);
});

test('points that show their material alone lose their colours', async () => {
  const { tiny } = await withCloud(['position', 'color']);
  tiny.scene.pointStyle = { ...DEFAULT_POINT_STYLE, colorBy: 'material' };
  const { reopened, warnings } = await tiny.export();
  expect([reopened.meshes[0].cloud.hasColors, warnings]).toEqual([false, []]);
});
