import { readdirSync } from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { encodeExr } from '../engine/exr-encoder';
import { decodeExr } from '../import/environment/decode-exr';
import { png } from '../import/testing/tiny-files';
import { BLUE, GREEN, HEAD_ON, RED, WHITE, workspace } from './testing/workspace';

const close = (color, digits = 1) => color.map((value) => expect.closeTo(value, digits));

/** The middle of each quarter of a 16 x 16 EXR, in reading order. */
function quarters(bytes) {
  const { texels } = decodeExr(bytes);
  return [68, 76, 196, 204].map((pixel) => [...texels.subarray(pixel * 4, pixel * 4 + 3)]);
}

describe('inspect', () => {
  test('prints counts, bounds and warnings as JSON', () => {
    const { run } = workspace({ nodes: [{ mesh: 0, translation: [5e6 + 0.125, 0, 0] }], extensionsUsed: ['ACME_x'] });
    expect(JSON.parse(run('inspect model.gltf --json').stdout)).toEqual({
      triangles: 2,
      points: 0,
      curves: 0,
      bounds: { min: [4999999.125, -1, 0], max: [5000001.125, 1, 0] },
      warnings: ['File "model.gltf": the extension "ACME_x" is ignored.'],
      report: [{ kind: 'ignored', model: 0, subject: { type: 'file', name: 'model.gltf' }, text: expect.any(String) }],
      models: [expect.objectContaining({ format: 'glTF', upAxis: { value: 'y', from: 'file' } })],
    });
    expect(run('inspect model.gltf').stdout).toMatch(/Triangles +2\n[^]*Size +2 x 2 x 0 m/);
  });

  test('takes a unit, a second model and a place to search', () => {
    const { run, write } = workspace({ images: [{ uri: 'oak.png' }] });
    write('library/wood/oak.png', png(1, 1, [9, 9, 9, 255]));
    write('part.obj', 'v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n');
    expect(run('inspect model.gltf --unit mm').stdout).toMatch(
      /Unit +mm, as given[^]*0.002 x 0.002 x 0 m[^]*Missing +Image "oak.png"/,
    );
    const both = JSON.parse(run('inspect model.gltf --json --add part.obj --search-path library').stdout);
    expect(both).toMatchObject({ triangles: 3, warnings: [], models: [{ format: 'glTF' }, { format: 'OBJ' }] });
    expect(run('inspect model.gltf --scene 3')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no scene 3'),
    });
    expect(run('inspect model.gltf --unit yards').status).toBe(2);
  });
});

describe('render', () => {
  test('shows a texture the right way round', () => {
    const image = workspace().render(`${HEAD_ON} --aov basecolor --reference`);
    expect(quarters(image)).toEqual([RED, GREEN, BLUE, WHITE].map((color) => close(color)));
  });

  test("takes the camera in the file's own coordinates, far away and Z up", () => {
    const upright = { mesh: 0, translation: [5e6, 6e6, 100], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
    const camera = '--up z --look-from=5e6,5999999,100 --look-at=5e6,6e6,100 --fov 90';
    const image = workspace({ nodes: [upright] }).render(`${camera} --aov basecolor`);
    expect(quarters(image)).toEqual([RED, GREEN, BLUE, WHITE].map((color) => close(color)));
  });

  test("uses the file's camera", () => {
    const { render } = workspace({
      cameras: [{ type: 'orthographic', orthographic: { ymag: 1 } }],
      nodes: [{ mesh: 0 }, { camera: 0, translation: [0, 0, 3], rotation: [0, 0, 1, 0] }],
    });
    expect(quarters(render('--camera 0 --aov basecolor'))).toEqual(
      [WHITE, BLUE, GREEN, RED].map((color) => close(color)),
    );
  });

  test('lights a matte square to its albedo times the environment, and --reference adds no light', () => {
    const { render } = workspace({
      materials: [
        {
          pbrMetallicRoughness: { baseColorFactor: [0.5, 0.5, 0.5, 1], metallicFactor: 0 },
          extensions: { KHR_materials_specular: { specularFactor: 0 } },
        },
      ],
    });
    expect(quarters(render(`${HEAD_ON} --reference --spp 256 --env 1,0.5,0`))[0]).toEqual(close([0.5, 0.25, 0]));
    expect(quarters(render(`${HEAD_ON} --reference`))[0]).toEqual([0, 0, 0]);
    expect(quarters(render(HEAD_ON))[0][1]).toBeGreaterThan(0.05);
  });

  test('shows the top of an environment map above, and three quarters across it towards +Z', () => {
    const { write, render } = workspace();
    const texel = (index) => [Number(index < 64), Number(index % 16 >= 8), 0, 1];
    write(
      'sky.exr',
      Buffer.concat(encodeExr(Float32Array.from(Array.from({ length: 128 }, (_, i) => texel(i)).flat()), 16, 8)),
    );
    const [above, , below] = quarters(render('--env sky.exr --look-from=0,0,5 --look-at=0,0,6 --fov 90'));
    expect([above, below]).toEqual([close([1, 1, 0]), close(GREEN)]);
  });

  test('meters a PNG unless it is given an exposure', () => {
    const { render } = workspace();
    const backdrop = (flags) => PNG.sync.read(render(`--env 0.001,0.001,0.001 ${flags}`.trim(), 'out.png')).data[1];
    expect(backdrop('')).toBeGreaterThan(150);
    expect(backdrop('--exposure 0')).toBeLessThan(10);
  });

  test('gives the same file for the same seed, whatever the launch budget', () => {
    const { render } = workspace();
    const first = render('--seed 1');
    expect(render('--seed 1 --launch-ms 0.05').equals(first)).toBe(true);
    expect(render('--seed 2').equals(first)).toBe(false);
  });

  test('writes statistics, and says which device it used', () => {
    const { run, read } = workspace();
    const { stderr } = run(
      'render model.gltf --device cpu --size 8x8 --spp 3 --vram-budget 512 --out a.png --stats a.json',
    );
    const stats = JSON.parse(read('a.json'));
    expect(stats).toMatchObject({ device: { kind: 'cpu' }, samples: 3, launches: { budgetMs: 50 } });
    expect(stats.memory.budgetBytes).toBe(512 * 2 ** 20);
    expect(stats.rays).toBeGreaterThanOrEqual(8 * 8 * 3);
    expect(stderr).toContain('Device: CPU');
    expect(stderr).not.toMatch(/host memory/);
    expect(stderr).not.toContain('\x1b');
  });

  test('names the budget that it needs, and under that gives the same image from host memory', () => {
    const { run, read, render } = workspace();
    const ample = render('--size 16000x8 --spp 1 --stats a.json');
    const least = Math.ceil(JSON.parse(read('a.json')).memory.leastBytes / 2 ** 20);
    const under = (budget) =>
      run(`render model.gltf --device cpu --size 16000x8 --spp 1 --out b.exr --vram-budget ${budget}`);
    expect(under(least - 1)).toMatchObject({ status: 1, stderr: expect.stringMatching(/model\.gltf.* \d+ MB/) });
    expect(under(least).stderr).toMatch(/In host memory: [\d.]+ MB \(.*film/);
    expect(read('b.exr').equals(ample)).toBe(true);
  });

  test('writes a Chrome trace, and notes that the CPU has no blocks', () => {
    const { run, read } = workspace();
    const flags = '--trace t.json --block-size 64 --block-size shade=128';
    expect(run(`render model.gltf --device cpu --size 8x8 --out a.exr ${flags}`).stderr).toMatch(/CPU has no blocks/);
    const slices = JSON.parse(read('t.json')).traceEvents.filter(({ ph }) => ph === 'X');
    expect(slices.map(({ name }) => name)).toEqual(expect.arrayContaining(['launch', 'generate', 'shade']));
  });

  test('counts more traversal steps on the model than beside it', () => {
    const image = workspace().render('--look-from=1,1,1 --look-at=1,1,0 --fov 90 --aov traversal-cost');
    const [, [beside], [on]] = quarters(image);
    expect(on).toBeGreaterThan(beside);
  });
});

test('kernels lists what the build compiled, with no stack frame in traversal', () => {
  const { status, stdout, stderr } = workspace().run('kernels --json');
  const kernels = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(stderr.includes('without nvcc')).toBe(kernels.length === 0);
  expect(kernels.filter(({ role, stackBytes }) => role === 'traversal' && stackBytes > 0)).toEqual([]);
});

describe('bench', () => {
  const QUICKLY = '--device cpu --size 32x18 --seconds 0.01';

  test('measures the bundled scene, prints tables and saves the same as JSON', () => {
    const { run, read } = workspace();
    const result = run(`bench ${QUICKLY} --out bench.json`);
    expect(result.status, result.stderr).toBe(0);
    expect(result.stdout).toMatch(/stackless \/ best stack[^]*Samples\/s[^]*Empty scene/);
    const { traversal, render, emptyScene } = JSON.parse(read('bench.json'));
    expect(traversal.rays.map(({ kind }) => kind)).toEqual(['primary', 'diffuse1', 'diffuse2', 'shadow']);
    for (const { kernels, bestStack, ratio } of traversal.rays) {
      const speedOf = (wanted) => kernels.find(({ name }) => name === wanted).megaraysPerSecond;
      expect(ratio).toBe(speedOf('stackless') / speedOf(bestStack));
      const ours = kernels.filter(({ name }) => name !== 'embree');
      expect(ours.map(({ differences }) => differences)).toEqual([0, 0, 0, 0, 0, 0, 0]);
    }
    expect(render.map(({ launchBudgetMs }) => launchBudgetMs)).toEqual([8, 50]);
    expect(emptyScene).toHaveProperty('driverBytes');
    expect(emptyScene.uses.find(({ use }) => use === 'geometry').deviceBytes).toBe(0);
  }, 60_000);

  function benchOnly(part) {
    const { run, read } = workspace();
    const result = run(`bench model.gltf --device cpu --size 64x36 --seconds 0.01 --only ${part} --out bench.json`);
    expect(result.status, result.stderr).toBe(0);
    return { ...result, figures: JSON.parse(read('bench.json'))[part] };
  }

  test('measures launches in slow scenes', () => {
    const { stdout, stderr, figures } = benchOnly('launches');
    expect(stdout).toMatch(/coincident[^]*slivers[^]*leaves[^]*Mirror[^]*512x288[^]*Cost of bounding[^]*of a core/);
    expect(stderr.match(/^Scene: .*Parked rays/gm)).toHaveLength(figures.longest.length);
    for (const { condition, hostBytes, launches } of figures.longest) {
      expect(launches).toBeGreaterThan(0);
      expect(hostBytes > 0, condition).toBe(/host memory|MB/.test(condition));
    }
    expect(figures.bounding.map(({ launchBudgetMs }) => launchBudgetMs)).toEqual([8, 50, 60_000]);
    expect(figures.hostLoad).toHaveLength(4);
  });

  test('measures small budgets, with the same bits under each', () => {
    const { stdout, figures: rows } = benchOnly('budget');
    expect(stdout).toMatch(/Same bits[^]*96 textures[^]*Ledger, MB/);
    const lowered = rows.filter(({ condition }) => condition !== 'default budget');
    expect(lowered.filter(({ sameImage }) => sameImage === false)).toEqual([]);
    expect(lowered.some(({ sameImage }) => sameImage)).toBe(true);
    for (const { memory } of rows) expect(memory.deviceBytes).toBeLessThanOrEqual(memory.budgetBytes);
    const onHost = (pattern) => lowered.find((row) => pattern.test(row.scene + row.condition)).memory.hostBytes;
    for (const pattern of [/96 textures/, /small meshes/, /nodes too/]) expect(onHost(pattern)).toBeGreaterThan(0);
    expect(onHost(/raised again/)).toBe(0);
  });

  test('names a file that has nothing to trace', () => {
    const { run, write } = workspace();
    write('empty.gltf', '{"asset": {"version": "2.0"}}');
    const result = run(`bench empty.gltf ${QUICKLY} --only traversal --json`);
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/empty\.gltf.*no triangles/) });
  });
});

test('--help succeeds', () => {
  expect(workspace().run('render --help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--look-from') });
});

test.each([
  [2, 'paint model.gltf', /unknown command/],
  [2, 'render model.gltf', /--out/],
  [2, 'render model.gltf --out a.gif', /\.png.*\.jpg.*\.exr/],
  [2, 'render model.gltf --out a.png --size 0x10', /--size/],
  [2, 'render model.gltf --out a.png --spp 1.5', /whole number/],
  [2, 'render model.gltf --out a.png --env 1,-1,1', /not negative/],
  [2, 'render model.gltf --out a.png --look-from=1,,3 --look-at=0,0,0', /three numbers/],
  [2, 'render model.gltf --out a.png --look-from=1,2,3', /go together/],
  [2, 'render model.gltf --out a.png --look-from=0,0,0 --look-at=-0,0,0', /must differ/],
  [2, `render model.gltf --out a.png --camera 0 ${HEAD_ON}`, /cannot be used with/],
  [2, 'render model.gltf --out a.png --block-size shade=100', /multiple of 32/],
  [2, 'render model.gltf --out a.png --checkpoint-seconds 5', /goes with --checkpoint/],
  [1, 'render gone.glb --out a.png --block-size shader=64', /no kernel "shader".*shade,/],
  [1, 'render model.gltf --out a.png --checkpoint a.png', /uses that file for something else/],
  [1, 'inspect gone.glb', /gone\.glb: no such file/],
  [1, 'render model.gltf --out a.png --env gone.hdr', /gone\.hdr: no such file/],
  [1, 'render model.gltf --out a.png --camera 2', /model\.gltf has no camera 2/],
  [1, 'render model.gltf --out nowhere/a.png', /there is no folder/],
  [1, 'render model.gltf --out a.png --stats model.gltf', /uses that file for something else/],
])('exits %d for "%s", with the cause and no image', (status, line, cause) => {
  const { run, folder } = workspace();
  const result = run(line);
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(cause) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(folder)).not.toContain('a.png');
});
