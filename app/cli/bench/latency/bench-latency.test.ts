import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import type { FrameHeader } from '../../../protocol/frames';
import { workspace } from '../../testing/workspace';
import type { LatencyReport } from './bench-latency';
import { EditTimer } from './edit-timer';

it('EditTimer passes over frames from before the edit, and previews', async () => {
  let clock = 0;
  const timer = new EditTimer(new AbortController().signal, () => clock);
  const frameAt = (at: number, generation: number, divisor: number): void => {
    clock = at;
    timer.sendFrame({ generation, divisor, width: 1, height: 1 } as FrameHeader, () => (clock += 2));
  };
  frameAt(0, 1, 1);
  const timing = timer.time(async () => {
    clock += 3;
    void setTimeout().then(() => [frameAt(12, 1, 1), frameAt(20, 2, 4), frameAt(30, 2, 1)]);
  }, 1);
  clock = 7;
  expect(await timing).toEqual({ waitMs: 4, applyMs: 3, traceMs: 20, readMs: 2, firstFrameMs: 19, fullFrameMs: 29 });
});

it('bench --only latency brings a full frame after each kind of edit', () => {
  const { status, stdout, stderr } = workspace().run(
    'bench model.gltf --device cpu --size 32x18 --seconds 0.01 --only latency --json',
  );
  expect(status, stderr).toBe(0);
  const { latency } = JSON.parse(stdout) as LatencyReport;
  expect(latency.map(({ edit }) => edit).join()).toBe('camera move,object move,material edit,camera move, from rest');
  for (const { edits, firstFrameMs, fullFrameMs } of latency) {
    expect(edits).toBeGreaterThanOrEqual(3);
    expect(firstFrameMs).toBeGreaterThan(0);
    expect(fullFrameMs).toBeGreaterThanOrEqual(firstFrameMs);
  }
});
