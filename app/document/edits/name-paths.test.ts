import { expect, test } from 'vitest';
import { SiblingNames } from '../../import/names';
import { isWithin, nameOf, namePattern, parentPath, topmost } from './name-paths';

test.each([
  ['a/b', 'a', 'b'],
  ['a/b#2', 'a', 'b (2)'],
  ['a/b[7]', 'a/b', 'b 7'],
  ['a/b[7]/c', 'a/b[7]', 'c'],
  ['a/b[copy 1]', 'a', 'b copy 1'],
  ['a/b[7][copy 1]', 'a/b', 'b 7 copy 1'],
  ['[12]', null, '12'],
  ['[chair.glb]/leg', '[chair.glb]', 'leg'],
  ['[[References]]', null, 'References'],
])('%s lies under %s, and is called %s', (path, parent, name) => {
  expect([parentPath(path), nameOf(path)]).toEqual([parent, name]);
});

test.each(['a/b', 'No. #2', 'bolt[3]', '100%2F', '[x]'])('the name %s is one object, and shows as it is', (name) => {
  const path = new SiblingNames().idOf(name);
  expect([parentPath(path), nameOf(path)]).toEqual([null, name]);
});

test('a namesake, a copy and a longer name are not under an object', () => {
  const paths = ['leg', 'leg/foot', 'leg[3]', 'leg#2', 'leg[copy 1]', 'legs'];
  expect(paths.filter((path) => isWithin(path, 'leg'))).toEqual(['leg', 'leg/foot', 'leg[3]']);
  expect(topmost(paths)).toEqual(['leg', 'leg#2', 'leg[copy 1]', 'legs']);
});

test.each([
  ['EAF', ['Leaf_01', 'leaf', 'old leaf (2)']],
  ['leaf*', ['Leaf_01', 'leaf']],
  ['*_01', ['Leaf_01']],
  ['l*a*f', ['leaf']],
  ['leaf*f', []],
  ['(2)', ['old leaf (2)']],
  ['.*', []],
])('the pattern %s finds %j', (pattern, found) => {
  expect(['Leaf_01', 'leaf', 'old leaf (2)', 'bark'].filter(namePattern(pattern))).toEqual(found);
});
