import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/workspace';
import { compareReports } from './compare-reports';
import type { SavedReport } from './saved-report';

function report({ samplesPerSecond = 100, speed = 3000, buildMs = 10, registers = 56, name = 'A card' } = {}) {
  return {
    device: { kind: 'cuda', name },
    scene: { file: 'a.glb', triangles: 2, width: 16, height: 9, bounces: 8 },
    render: [{ launchBudgetMs: 50, samplesPerSecond, kernelShares: { shade: 0.5, advance: 0.001 } }],
    traversal: {
      ...{ buildMs, treeBytes: 1000 },
      rays: [{ kind: 'primary', kernels: [{ name: 'stackless', megaraysPerSecond: speed }] }],
    },
    kernels: [
      { name: 'meshClosest', registers, frameBytes: 0, occupancy: 28 / registers },
      { name: 'advance', registers: 16, frameBytes: 0, occupancy: 1 },
    ],
  } satisfies SavedReport;
}

describe('compareReports', () => {
  it('names what is worse by more than the threshold, whichever way is better', () => {
    const now = report({ samplesPerSecond: 96, speed: 2700, buildMs: 12 });
    const { regressed, improved, compared, caveats } = compareReports(report(), now, 0.05);
    expect(regressed).toEqual([
      { measure: 'tree build, ms', old: 10, now: 12, gain: -0.2 },
      { measure: 'stackless, primary, Mrays/s', old: 3000, now: 2700, gain: -0.1 },
    ]);
    expect({ improved, compared, caveats }).toEqual({ improved: [], compared: 4, caveats: [] });
    expect(compareReports(now, report(), 0.05)).toMatchObject({ regressed: [], improved: { length: 2 } });
  });

  it('lists the kernels that changed and those that take the time', () => {
    const { kernels } = compareReports(report(), report({ registers: 112, samplesPerSecond: 50 }), 0.05);
    expect(kernels).toMatchObject([
      { name: 'shade', old: { msPerSample: 5 }, now: { msPerSample: 10 } },
      { name: 'meshClosest', old: { registers: 56, occupancy: 0.5 }, now: { registers: 112, occupancy: 0.25 } },
    ]);
  });

  it('says when the device or the scene differs, and when the old report has no kernels', () => {
    const old = { ...report({ name: 'Another' }), kernels: undefined };
    old.scene.triangles = 3;
    expect(compareReports(old, report(), 0.05).caveats).toEqual([
      'The device: Another then, A card now.',
      'The scene: a.glb of 3 triangles then, a.glb of 2 triangles now.',
      'The old report has no registers, frames or occupancy.',
    ]);
  });
});

describe('bench --compare', () => {
  const QUICKLY = 'bench model.gltf --device cpu --size 16x9 --seconds 0.01 --only render';

  it('reads a report with a byte-order mark and no kernels, and saves the comparison', () => {
    const { run, write, read } = workspace();
    write('old.json', `\uFEFF${JSON.stringify({ ...report({ samplesPerSecond: 1e12 }), kernels: undefined })}`);
    const { status, stdout, stderr } = run(`${QUICKLY} --compare old.json --out new.json`);
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/1 of 1 measures regressed by more than 15%[^]*A card then[^]*samples\/s in launches of 50/);
    expect(JSON.parse(read('new.json').toString()).comparison.regressed).toHaveLength(1);
    expect(run(`${QUICKLY} --compare new.json --threshold 100`).stdout).toMatch(/0 of 2 measures regressed/);
  });

  it.each([
    ['Device  A card', /old\.json: it is not JSON/],
    [JSON.stringify({ ...report(), render: [{ launchBudgetMs: '8' }] }), /render\.0\.launchBudgetMs/],
    [JSON.stringify({ device: report().device, budget: [] }), /no figures/],
    [JSON.stringify({ device: report().device, scenes: [] }), /report of "bench suite", not of "bench"/],
  ])('refuses bad file %#', (text, cause) => {
    const { run, write } = workspace();
    write('old.json', text);
    const refusal = { status: 1, stdout: '', stderr: expect.stringMatching(cause) };
    expect(run(`${QUICKLY} --compare old.json`)).toMatchObject(refusal);
  });
});
