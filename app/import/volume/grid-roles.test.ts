import { expect, test } from 'vitest';
import { Report } from '../report';
import { assignRoles } from './grid-roles';

/** A name may end in a mark: ~ for a level set, ! for an empty grid. */
function rolesOf(names: string): (string | undefined)[] {
  const grids = names.split(' ').map((marked) => ({
    ...{ name: marked.replace(/[~!]$/, ''), type: 'float', creator: '', isScalar: true },
    ...{ isLevelSet: marked.endsWith('~'), isEmpty: marked.endsWith('!') },
  }));
  const { density, heat } = assignRoles(grids, new Report('a.vdb'));
  return [density?.name, heat?.name];
}

test.each([
  ['heat shadow flame temperature density', 'density', 'temperature'],
  ['fuel Flames Smoke', 'Smoke', 'Flames'],
  ['density temperature! flame', 'density', 'flame'],
  ['density_noise density flame_noise', 'density', 'flame_noise'],
  ['vel.x vel.y bunny other', 'bunny', undefined],
  ['surface~ mist', 'mist', undefined],
  ['surface~', 'surface', undefined],
  ['fuel collider~ flames temperature', undefined, 'temperature'],
  ['pressure', 'pressure', undefined],
  ['', '', undefined],
])('of "%s", density is %s and heat is %s', (names, density, heat) => {
  expect(rolesOf(names)).toEqual([density, heat]);
});
