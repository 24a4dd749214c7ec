import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/workspace';
import { denseVdb, type Lattice } from './dense-vdb';

const LATTICE: Lattice = { corner: [1, 2, 3], voxelSize: 0.5, voxels: [140, 24, 16] };

describe('denseVdb', () => {
  it('writes a file whose voxels the importer finds in their place', () => {
    const { run, write } = workspace();
    const valueAt = ([x, y, z]: number[]): number => Number(x === 67 && y === 8 && z === 5);
    write('speck.vdb', denseVdb([{ name: 'density', valueAt }], LATTICE));
    const { status, stdout, stderr } = run('inspect speck.vdb --json');
    expect(status, stderr).toBe(0);
    const { min, max } = JSON.parse(stdout).bounds;
    expect(min.map((low: number, axis: number) => (low + max[axis]) / 2)).toEqual([67, 8, 5]);
  });
});
