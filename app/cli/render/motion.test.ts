import { expect, test } from 'vitest';
import { decodeExr } from '../../import/environment/decode-exr';
import { filmedWorkspace } from '../testing/filmed';
import { workspace } from '../testing/workspace';

/** Black shapes before white. */
const SILHOUETTE = '--reference --env 1,1,1 --bounces 0 --spp 256';
const STILLS = 12;

function filmed() {
  const place = filmedWorkspace();
  return { ...place, picture: (flags) => decodeExr(place.render(`${SILHOUETTE} ${flags}`)).texels };
}

const widestGap = (a, b) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));

/** `flagsAt` takes a share of the shutter. */
function expectMeanOfStills(picture, blurred, flagsAt) {
  const stills = Array.from({ length: STILLS }, (_, at) => picture(`--seed ${at} ${flagsAt((at + 0.5) / STILLS)}`));
  const mean = stills[0].map((_, at) => stills.reduce((sum, still) => sum + still[at], 0) / STILLS);
  // 256 samples of black or white have a deviation of 0.032 at most.
  expect(widestGap(picture(blurred), mean)).toBeLessThan(0.12);
  expect(widestGap(stills[STILLS / 2], mean)).toBeGreaterThan(0.3);
}

test('a blurred image of an object, a mesh and a camera that move is the mean of many stills', () => {
  const blurred = '--camera 0 --time 0.5 --shutter 2 --fps 2';
  expectMeanOfStills(filmed().picture, blurred, (share) => `--camera 0 --time ${share}`);
}, 60_000);

test("a turntable's blur is the mean of the views from around it", () => {
  const lookAt = (share) => {
    const angle = ((0.5 - share) * Math.PI) / 2;
    return `--time 3 --look-from=${4 * Math.sin(angle)},0,${4 * Math.cos(angle)} --look-at=0,0,0 --fov 70`;
  };
  // The clip is over by then.
  expectMeanOfStills(filmed().picture, `${lookAt(0.5)} --shutter 1 --fps 1 --turntable 4`, lookAt);
}, 60_000);

test('a shutter of 0, or one that nothing moves in, changes no bit', () => {
  const { render, run, read } = filmed();
  expect(render('--time 0.5 --shutter 0 --turntable 1').equals(render('--time 0.5'))).toBe(true);
  const { stderr } = run('render model.gltf --device cpu --size 16x16 --spp 4 --out a.exr --time 3 --shutter 1');
  expect(stderr).toContain('nothing moves');
  expect(read('a.exr').equals(render('--time 3'))).toBe(true);
});

test("a project blurs by its settings, and goes along with the file's camera that it looks through", () => {
  const { write, run } = filmed();
  const project = {
    ...{ format: 'tessera-project', version: 3, environment: 'bundled:studio.hdr' },
    models: [{ path: './model.gltf', time: 0.5 }],
    camera: { position: [0, 0.5, 4], target: [0, 0.5, 0], up: [0, 1, 0], fovDegrees: (1.2 * 180) / Math.PI },
    settings: { motionBlur: true, shutter: 2, framesPerSecond: 4, ground: false },
  };
  write('a.tessera', JSON.stringify(project));
  // A checkpoint goes on only if the shot is the very same.
  const statusOf = (flags) =>
    run(`render a.tessera --device cpu --size 8x8 --spp 2 --out a.exr --checkpoint saved ${flags}`).status;
  const same = ['--time 0.25', '--time 0.25 --camera 0', '--time 0.25 --shutter 1 --fps 2'];
  const others = ['--shutter 0', '--fps 5', '--turntable 1'].map((flag) => `--time 0.25 ${flag}`);
  expect([...same, ...others].map(statusOf)).toEqual([0, 0, 0, 1, 1, 1]);
}, 30_000);

test.each(['--shutter 2.1', '--shutter -1', '--fps 0 --shutter 1', '--turntable x --shutter 1', '--fps 30'])(
  '%s is a wrong flag',
  (flag) => {
    const { status, stderr } = workspace().run(`render model.gltf --out a.png ${flag}`);
    expect({ status, stderr }).toMatchObject({ status: 2, stderr: expect.stringContaining(flag.split(' ')[0]) });
  },
);
