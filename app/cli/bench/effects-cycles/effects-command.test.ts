import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/workspace';

const hasBlender = spawnSync('blender', ['--version']).status === 0;

describe('bench effects-cycles', () => {
  it('refuses a scene that it lacks', () => {
    const { status, stderr } = workspace().run('bench effects-cycles fur');
    expect([status, stderr]).toEqual([2, expect.stringContaining('hair, motion, subsurface, volume')]);
  });

  it.skipIf(!hasBlender)('finds motion blur as Cycles has it', { timeout: 120_000 }, () => {
    const { status, stdout, stderr } = workspace().run('bench effects-cycles motion --size 48x32 --spp 256 --json');
    expect(status, stderr).toBe(0);
    const [{ brightnessRatio, blockError, cycles }] = JSON.parse(stdout).effects;
    expect(brightnessRatio).toBeCloseTo(1, 1);
    expect(blockError).toBeLessThan(0.02);
    expect(cycles.short.meanSquaredError).toBeGreaterThan(0);
  });
});
