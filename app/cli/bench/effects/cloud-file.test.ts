import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../import/testing/tiny-files';
import { writeCloud } from './cloud-file';

const WANTED_BYTES = 2 ** 19;

test("a cloud has about the size asked for, its cells' bounds are right, and neighbours agree on their faces", async () => {
  const { mesh, bytes } = await writeCloud(scratchFolder().folder, WANTED_BYTES);
  const file = readFileSync(mesh.file);
  expect(file.length).toBe(bytes);
  expect(bytes / WANTED_BYTES).toBeCloseTo(1, 0);

  const count = file.readUInt32LE(8);
  const cells = Array.from({ length: count }, (_, cell) => {
    const record = file.subarray(64 + 1472 * count + 16 * cell);
    const codes = new Uint16Array(file.buffer, file.byteOffset + 64 + 1472 * cell, 729);
    expect([Math.min(...codes), Math.max(...codes)]).toEqual([record.readUInt16LE(6), 65_535]);
    const place = [0, 2, 4].map((at) => record.readInt16LE(at));
    return { place, most: record.readFloatLE(8), codes };
  });
  const byPlace = new Map(cells.map((cell) => [cell.place.join(), cell]));
  let widestGap = 0;
  for (const { place, most, codes } of cells)
    for (const axis of [0, 1, 2])
      for (const step of [-1, 1]) {
        const next = byPlace.get(place.with(axis, place[axis] + step).join());
        codes.forEach((code, at) => {
          if (Math.floor(at / 9 ** axis) % 9 !== 4 + 4 * step) return;
          const theirs = next ? next.most * next.codes[at - 8 * step * 9 ** axis] : 0;
          widestGap = Math.max(widestGap, Math.abs(most * code - theirs) / Math.max(most, next?.most ?? 0));
        });
      }
  // In codes: each side rounds by half of one.
  expect(widestGap).toBeLessThan(1.01);
});
