import { decode } from 'jpeg-js';
import { expect, test } from 'vitest';
import { decodeExr } from '../../import/environment/decode-exr';
import { png } from '../../import/testing/tiny-files';
import { HEAD_ON, workspace } from '../testing/workspace';

const PROJECT = {
  ...{
    format: 'tessera-project',
    version: 1,
    models: [{ path: './model.gltf' }],
    environment: 'bundled:hdri/park.exr',
  },
  camera: { position: [0, 0, 1], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 90 },
  settings: { outputWidth: 8, outputHeight: 4, outputSamples: 2, denoise: false },
  edits: {
    objects: [
      { path: 'Sheet', move: [-1, 0, 0] },
      { path: 'Gone', hidden: true },
    ],
    materials: [{ id: 'Paper', values: { baseColor: [1, 0.5, 1] }, maps: { baseColor: { path: './cyan.png' } } }],
  },
};

function projectWorkspace(change = {}) {
  const place = workspace({ materials: [{ name: 'Paper' }], nodes: [{ name: 'Sheet', mesh: 0 }] });
  place.write('cyan.png', png(1, 1, [0, 255, 255, 255]));
  place.write('look.tessera', JSON.stringify({ ...PROJECT, ...change }));
  return place;
}

test('a project renders with its edits at its own size, says what it has lost, and gives way to flags', () => {
  const { run, read } = projectWorkspace();
  const { stderr, status } = run('render look.tessera --device cpu --aov basecolor --out a.exr');
  expect({ stderr, status }).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('no longer have object "Gone"'),
  });
  const { width, height, texels } = decodeExr(read('a.exr'));
  const colorAt = (x) => [...texels.subarray(4 * (8 + x), 4 * (8 + x) + 3)].map((value) => Number(value.toFixed(2)));
  expect([width, height, colorAt(1), colorAt(6)]).toEqual([8, 4, [0, 0.5, 1], [0, 0, 0]]);

  run('render look.tessera --device cpu --size 5x5 --env 0,2,0 --look-from=0,0,1 --look-at=0,0,2 --out b.exr');
  expect([...decodeExr(read('b.exr')).texels.subarray(0, 3)]).toEqual([0, 2, 0]);
});

test('a newer project is refused with its name and the cause', () => {
  const { status, stderr } = projectWorkspace({ version: 99 }).run('render look.tessera --out a.png');
  expect({ status, stderr }).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/look\.tessera: A newer Tessera/),
  });
});

test('a JPEG is as shown, and lies on white where the backdrop is clear', () => {
  const flags = `${HEAD_ON.replace('0,0,1', '0,0,2')} --size 64x64 --aov basecolor --backdrop transparent`;
  const { data } = decode(workspace().render(flags, 'out.JPG'));
  const colorAt = (x, y) =>
    [...data.subarray(4 * (64 * y + x), 4 * (64 * y + x) + 3)].map((byte) => Math.round(byte / 255));
  expect([colorAt(2, 2), colorAt(24, 24)]).toEqual([
    [1, 1, 1],
    [1, 0, 0],
  ]);
});

test("a render does not replace one of the project's own files", () => {
  const { status, stderr } = projectWorkspace().run('render look.tessera --device cpu --out cyan.png');
  expect({ status, stderr }).toMatchObject({ status: 1, stderr: expect.stringContaining('for something else') });
});

test("a channel view is not exposed, and an orthographic view keeps the project's framing", () => {
  const camera = { ...PROJECT.camera, position: [40, 0, 1], target: [40, 0, 0] };
  const baseColor = (change, flags = '') => {
    const { run, read } = projectWorkspace(change);
    run(`render look.tessera --device cpu --aov basecolor --out a.png${flags}`);
    return read('a.png');
  };
  expect(baseColor({ settings: { ...PROJECT.settings, exposureStops: -2 } })).toEqual(baseColor({}));
  expect(baseColor({ camera }, ' --orthographic')).toEqual(baseColor({ camera }));
});
