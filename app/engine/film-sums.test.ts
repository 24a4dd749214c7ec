import { expect, test } from 'vitest';
import { runSteps } from './film-passes';
import { packSums, restoreSums } from './film-sums';

test('packed films of several pieces add up as 64-bit integers, with carries and negative sums', async () => {
  const size = { width: 513, height: 512 };
  const films = [0x1234_5678_9abc_def1n, -0xfedc_ba98_7654n].map((step) =>
    new BigInt64Array(4 * 513 * 512).map((_, at) => step * BigInt(at % 1001)),
  );
  const tracerOf = ({ buffer }) => ({
    readSums: (first, sums) => sums.set(new Uint8Array(buffer, 32 * first, sums.length)),
    writeSums: (first, sums) => new Uint8Array(buffer).set(sums, 32 * first),
    restoreFilm: (state) => expect(state).toEqual({ startedItems: 3 * 513 * 512, unitsPerRadiance: 8 }),
  });
  const packed = await Promise.all(films.map((film) => runSteps(packSums(tracerOf(film), size))));
  const total = new BigInt64Array(films[0].length);
  const piecesAt = (index) => packed.map((pieces) => pieces[index]);
  await runSteps(restoreSums(tracerOf(total), size, { samples: 3, unitsPerRadiance: 8, piecesAt }));
  expect(total.every((sum, at) => sum === BigInt.asIntN(64, films[0][at] + films[1][at]))).toBe(true);
});
