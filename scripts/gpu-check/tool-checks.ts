// Checks by NVIDIA's tools.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MemoryStats } from '../../app/document/stats';
import { wholeMegabytes } from './limit-checks';
import { compareWithNsight, NCU_FLAGS } from './nsight';
import { BUNDLED_SHOT, orbit, render, SCRATCH, SHOT, STILL_LIFE_SHOT, type Check } from './renders';

export const SANITIZERS = ['memcheck', 'initcheck', 'synccheck'];
const SMALL = '--size 160x90 --spp 2 --launch-ms 2';
/** It ends in a part of a block, both ways. */
const RAGGED = '--size 75x45';
/** Past the first decisions to stop. */
const ADAPTIVE = `${RAGGED} --spp 40 --launch-ms 20 --exposure 0`;
const NO_ERRORS = /SUMMARY: 0 errors/;
/** A kernel that starts past its launch's deadline does nothing, and profiling takes long. */
const UNHURRIED = '--spp 64 --launch-ms 60000';

const sanitizer = (tool: string): string[] => ['compute-sanitizer', '--tool', tool, '--error-exitcode', '1'];

export function sanitize(tool: string, flags: string, shot = SHOT): MemoryStats {
  const { output, stats } = render(flags, { shot, under: sanitizer(tool), out: join(SCRATCH, 'small.png') });
  assert.match(output, NO_ERRORS);
  return stats.memory;
}

export const TOOL_CHECKS: Record<string, Check> = {
  sanitizer() {
    for (const tool of SANITIZERS) for (const shot of [SHOT, BUNDLED_SHOT]) sanitize(tool, SMALL, shot);
    return `no errors from ${SANITIZERS.join(', ')}`;
  },

  'shading-sanitizer'() {
    for (const tool of SANITIZERS) {
      sanitize(tool, ADAPTIVE, STILL_LIFE_SHOT);
      assert.match(orbit(`--device cuda ${RAGGED} --seconds 0.01`, SCRATCH, sanitizer(tool)).output, NO_ERRORS);
    }
    return `no errors from ${SANITIZERS.join(', ')} in the still life, adaptive sampling and the preview filter`;
  },

  'tight-sanitizer'() {
    // The tool's own device memory may count as the context's, so the least budget is found under it.
    const flags = '--size 640x360 --spp 1 --bounces 2 --launch-ms 20 --exposure 0';
    const least = wholeMegabytes(sanitize('memcheck', flags).leastBytes);
    const { hostBytes } = sanitize('memcheck', `${flags} --vram-budget ${least + 2}`);
    assert(hostBytes > 0, 'nothing moved to the host');
    return `no errors from memcheck with ${wholeMegabytes(hostBytes)} MB on the host`;
  },

  nsight(results) {
    if (spawnSync('ncu', ['--version']).error) return 'SKIPPED, since there is no ncu on the PATH';
    const [log, ours] = [join(results, 'nsight.csv'), render('--spp 64 --kernels precompiled').stats];
    writeFileSync(join(results, 'nsight-ours.json'), JSON.stringify(ours, null, 2));
    render(`${UNHURRIED} --kernels precompiled`, { under: ['ncu', ...NCU_FLAGS, '--log-file', log] });
    const rows = compareWithNsight(readFileSync(log, 'utf8'), ours.kernels);
    assert(rows.length > 0, `no kernel was profiled: see ${log}`);
    console.table(rows);
    assert(
      rows.every(({ agrees }) => agrees),
      'some figures differ',
    );
    return 'registers, sizes and occupancy agree; lanes and bytes are estimates, and are only shown';
  },
};
