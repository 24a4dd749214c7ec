import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../import/testing/tiny-files';
import { restoreCheckpoint, writeCheckpoint } from './checkpoint';

const STATE = { startedItems: 2 ** 40 + 3, unitsPerRadiance: 2 ** -20 };

function fakeFilm({ width, height }, state = null) {
  const sums = Buffer.alloc(32 * width * height);
  const film = {
    sums: state ? sums.fill('a pattern whose length is prime') : sums,
    filmState: () => state,
    restoreFilm: (restored) => (state = restored),
    readSums: (first, into) => sums.copy(into, 0, 32 * first),
    writeSums: (first, from) => sums.set(from, 32 * first),
    setView: () => (sums.fill(0), (state = null)),
  };
  return film;
}

function saved(view) {
  const path = join(scratchFolder().folder, 'saved');
  const film = fakeFilm(view, STATE);
  writeCheckpoint(film, path, 'key', view);
  return { path, film };
}

test('a film of several pieces comes back whole', () => {
  const view = { width: 700, height: 801 };
  const { path, film } = saved(view);
  const other = fakeFilm(view);
  expect(restoreCheckpoint(other, path, 'key', view)).toEqual(STATE);
  expect(other.filmState()).toEqual(STATE);
  expect(other.sums.equals(film.sums)).toBe(true);
  expect(restoreCheckpoint(other, `${path}.gone`, 'key', view)).toBeNull();
});

const VIEW = { width: 2, height: 1 };

function reasonFor(path, key = 'key', view = VIEW) {
  const film = fakeFilm(view);
  try {
    restoreCheckpoint(film, path, key, view);
  } catch ({ reason }) {
    expect(film.filmState()).toBeNull();
    return reason;
  }
}

test('refuses another key or size', () => {
  const { path } = saved(VIEW);
  expect([reasonFor(path, 'other'), reasonFor(path, 'key', { width: 1, height: 2 })]).toEqual([
    'otherRender',
    'otherRender',
  ]);
});

test('notices a change of any byte, and any cut, and clears the film', () => {
  const { path } = saved(VIEW);
  const whole = readFileSync(path);
  const reasonWith = (bytes) => (writeFileSync(path, bytes), reasonFor(path));
  for (let at = 0; at < whole.length; at++) {
    const changed = whole.map((byte, index) => (index === at ? byte ^ 4 : byte));
    expect(reasonWith(changed)).toBe(at < 4 ? 'notACheckpoint' : at < 8 ? 'newerFormat' : 'damaged');
    expect(reasonWith(whole.subarray(0, at))).toBe(at < 4 ? 'notACheckpoint' : 'damaged');
  }
  expect(reasonWith(Buffer.concat([whole, Buffer.of(0)]))).toBe('damaged');
});
