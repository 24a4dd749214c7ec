import { expect, test } from 'vitest';
import { matching, reportLinesOf } from './report-lines';

const lines = reportLinesOf({
  models: [{ name: 'a.obj' }, { name: 'b.fbx' }],
  report: [
    { kind: 'repaired', model: 0, subject: { type: 'object', name: 'root/hull' }, text: 'turned round' },
    { kind: 'missing', model: 1, subject: { type: 'image', name: 'C:\\maps/wood.png' }, text: 'left out' },
  ],
  environmentName: 'sky.hdr',
  environmentWarnings: ['Two pixels were not numbers.'],
});

test("a file's name is set apart from its folder, and the light's warnings come last", () => {
  expect(lines).toMatchObject([
    { entry: 0, type: 'Object', name: 'root/hull', model: 'a.obj' },
    { entry: 1, folder: 'C:\\maps/', name: 'wood.png', model: 'b.fbx' },
    { kind: 'light', name: 'sky.hdr' },
  ]);
});

test('the filter wants every word, anywhere in the line and in any case', () => {
  expect(matching(lines, ' FBX maps/wood ')).toEqual([lines[1]]);
  expect(matching(lines, 'hull wood')).toEqual([]);
  expect(matching(lines, '')).toEqual(lines);
});
