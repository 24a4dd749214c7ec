import { expect, test } from 'vitest';
import { latestTiles, outlineOf } from './tiles';

// Two strips of four rows, and one of two.
const film = { width: 10, height: 10 };
const tile = (firstItem, endItem) => ({ firstItem, endItem });

test.each([
  ['a run in one strip', tile(208, 220), 'M2 0H5V4H2Z'],
  ['a run that ends in the short strip', tile(20, 86), 'M5 0H10V8H3V10H0V4H5Z'],
  ['a run to the end of the image', tile(90, 100), 'M5 8H10V10H5Z'],
  ['a run on into the next sample', tile(90, 108), 'M5 8H10V10H5ZM0 0H2V4H0Z'],
  ['what is left over from whole samples', tile(8, 320), 'M2 0H5V4H2Z'],
  ['nothing, for whole samples', tile(8, 308), ''],
])('the outline is %s', (_, launch, path) => {
  expect(outlineOf(launch, film)).toBe(path);
});

test('the tiles shown are of this film, and cover each pixel once', () => {
  const spans = (launches) => latestTiles(launches, film).map(({ firstItem, endItem }) => [firstItem, endItem]);
  const recent = [tile(500, 900), tile(0, 30), tile(30, 90), tile(90, 150), tile(150, 150)];
  expect(spans({ count: 4, recent })).toEqual([
    [90, 150],
    [50, 90],
  ]);
  expect(spans({ count: 1, recent: recent.slice(0, 2) })).toEqual([[0, 30]]);
  expect(spans({ count: 0, recent })).toEqual([]);
  expect(spans({ count: 900, recent: [tile(0, 250), tile(250, 520)] })).toEqual([[250, 520]]);
});
