import { describe, expect, it } from 'vitest';
import { HEAD_ON, workspace } from '../../testing/workspace';

describe('bench convergence', () => {
  it("judges the window's frames, and saves an orbit", () => {
    const { run, read } = workspace();
    const start = `bench convergence model.gltf ${HEAD_ON} --device cpu --size 16x8`;
    const result = run(`${start} --seconds 0.3 --only shown --out bench.json`);
    expect(result.status, result.stderr).toBe(0);
    const { moments } = JSON.parse(read('bench.json').toString()).shown;
    expect(moments).toHaveLength(3);
    expect(moments[2].raw.error).toBeLessThan(64);
    expect(run(`${start} --only orbit --frames frames`).status).toBe(0);
    expect(read('frames/orbit.png').readUInt32BE(16)).toBe(32);
  });
});
