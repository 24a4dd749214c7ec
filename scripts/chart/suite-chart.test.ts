import { expect, it } from 'vitest';
import type { SceneRow } from '../../app/cli/bench/suite/suite-report';
import type { DeviceInfo } from '../../app/document/stats';
import { suiteChart } from './suite-chart';

function scene(name: string, speeds: Record<string, number>): SceneRow {
  const kernels = Object.entries(speeds).map(([name, megaraysPerSecond]) => ({
    name,
    megaraysPerSecond,
    differences: 0,
  }));
  const rays = [{ kind: 'primary' as const, count: 1, kernels, bestStack: 'wide8LocalStack', ratio: 2 }];
  return { name, triangles: 1000, instances: 1, traversal: { buildMs: 0, treeBytes: 0, rays } };
}

it('scales each scene by itself, and has no bar for a kernel that did not run', () => {
  const svg = suiteChart({
    device: { name: 'A <card>' } as DeviceInfo,
    scenes: [
      scene('rings', { stackless: 4000, stacklessTwoLevels: 3000, wide8LocalStack: 2000 }),
      scene('instances', { stackless: 20, wide8LocalStack: 5 }),
    ],
  });
  const bars = [...svg.matchAll(/width="(\d+)" height="14" class="(\w+)"/g)].map((bar) => `${bar[2]} ${bar[1]}`);
  expect(bars).toEqual(['ours 76', 'ours 57', 'stack 38', 'ours 76', 'stack 19']);
  expect(svg).toMatch(/8-wide, local stack[^]*4,000[^]*2\.00× over all/);
  expect(svg).not.toContain('<card>');
});
