import { expect, test } from 'vitest';
import { framePath } from './frame-path';

test.each([
  ['shots/run.png', 7, 'shots/run.0007.png'],
  ['run.png', 12345, 'run.12345.png'],
  ['take#2/run_##.exr', 7, 'take#2/run_07.exr'],
  ['take#2/run.exr', 7, 'take#2/run.0007.exr'],
  ['run%03d.png', 7, 'run007.png'],
  ['%d.png', 7, '7.png'],
  ['saved', 0, 'saved.0000'],
])('%s at frame %i is %s', (path, frame, expected) => {
  expect(framePath(path, frame)).toBe(expected);
});
