import { expect, test } from 'vitest';
import { unmetRequirements } from './debian';

const STATUS = 'installed cmake-data\nconfig-files xvfb\ninstalled libasound2\ninstalled g++';

test('a package counts only when it is installed under exactly that name', () => {
  expect(unmetRequirements(['g++', 'cmake', 'xvfb'], STATUS)).toEqual(['cmake', 'xvfb']);
});

test('either of two names meets a requirement', () => {
  const [sound, gtk] = ['libasound2t64 | libasound2', 'libgtk-3-0t64 | libgtk-3-0'];
  expect(unmetRequirements([sound, gtk], STATUS)).toEqual([gtk]);
});
