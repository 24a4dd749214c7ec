import { expect, test } from 'vitest';
import { decodeExr } from '../../import/environment/decode-exr';
import { HEAD_ON, workspace } from '../testing/workspace';

const SIDE = 21;
const RENDER = `--device cpu --size 16x16 --spp 8 --aov basecolor --out a.exr --up y --unit m ${HEAD_ON}`;

/** scan.xyz is a green square of points that fills the view. */
function scanWorkspace() {
  const place = workspace();
  const along = (step) => (3 * step) / (SIDE - 1) - 1.5;
  const rows = Array.from(
    { length: SIDE ** 2 },
    (_, at) => `${along(at % SIDE)} ${along(Math.floor(at / SIDE))} 0 0 255 0`,
  );
  place.write('scan.xyz', ['x y z red green blue', ...rows].join('\n'));
  const meanColor = (line) => {
    const result = place.run(`render ${line} ${RENDER}`);
    expect(result, result.stderr).toMatchObject({ status: 0 });
    const { texels } = decodeExr(place.read('a.exr'));
    return [0, 1].map((channel) => texels.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0) / 256);
  };
  return { ...place, meanColor };
}

test('inspect counts the points', () => {
  const { run } = scanWorkspace();
  expect(run('inspect scan.xyz').stdout).toMatch(/Points +441\n/);
  const { points, models } = JSON.parse(run('inspect model.gltf --add scan.xyz --json').stdout);
  expect([points, models.map((model) => model.points)]).toEqual([441, [undefined, 441]]);
});

test("a project's point style holds, and each flag replaces only its own part", () => {
  const { write, meanColor } = scanWorkspace();
  const project = {
    ...{ format: 'tessera-project', version: 2, models: [{ path: './scan.xyz' }], environment: 'bundled:studio.hdr' },
    camera: { position: [0, 0, 1], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 90 },
    edits: { pointStyle: { size: 0.3, colorBy: 'material' } },
  };
  write('scan.tessera', JSON.stringify(project));
  const [red, sparse] = meanColor('scan.tessera');
  expect(red).toBe(sparse);
  expect(meanColor('scan.tessera --point-color file')).toEqual([0, sparse]);
  const [closedRed, closed] = meanColor('scan.tessera --point-size 1');
  expect([closedRed, sparse > 0, sparse < closed / 2]).toEqual([closed, true, true]);
});

test('a checkpoint is of one style and one count of neighbours', () => {
  const { run } = scanWorkspace();
  const statusWith = (flags) => run(`render scan.xyz ${RENDER} --checkpoint a.checkpoint ${flags}`).status;
  const lines = ['--filter tent', '--filter tent --neighbours 16 --point-shape discs'];
  const others = ['--neighbours 8', '--point-outliers'].map((flag) => `--filter tent ${flag}`);
  expect([...lines, ...others].map(statusWith)).toEqual([0, 0, 1, 1]);
});

test('a flag that can have no effect gives a warning', () => {
  const { run } = scanWorkspace();
  expect(run(`render model.gltf ${RENDER} --point-size 2`).stderr).toContain('the scene has no point cloud');
  expect(run(`render scan.xyz ${RENDER} --point-color class`).stderr).toContain('No cloud has the data');
});

test.each(['--point-shape cubes', '--point-size 0', '--point-color red', '--neighbours 65', '--neighbours 1.5'])(
  '%s is a wrong flag',
  (flag) => {
    const { status, stderr } = workspace().run(`render model.gltf --out a.png ${flag}`);
    expect({ status, stderr }).toMatchObject({ status: 2, stderr: expect.stringContaining(flag.split(' ')[0]) });
  },
);

test('a checkpoint that was begun while points were ignored goes on without them, unless a flag is about them', () => {
  const { run, write, read } = scanWorkspace();
  const resume = (flags) => run(`render model.gltf --device cpu --size 8x8 --out a.exr --checkpoint saved ${flags}`);
  expect(resume('--spp 2').status).toBe(0);
  const gltf = JSON.parse(read('model.gltf').toString());
  gltf.meshes.push({ primitives: [{ mode: 0, attributes: gltf.meshes[0].primitives[0].attributes }] });
  gltf.nodes.push({ mesh: 1, translation: [5, 0, 0] });
  write('model.gltf', JSON.stringify(gltf));
  expect(resume('--spp 4 --point-size 2').stderr).toContain('another render');
  expect(resume('--spp 4').stderr).toMatch(/begun with no point clouds[^]*Going on from 2 samples[^]*Saved/);
});
