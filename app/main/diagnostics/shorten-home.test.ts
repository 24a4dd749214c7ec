import { expect, test } from 'vitest';
import { shortenHome } from './shorten-home';

test.each([
  ['/home/al', 'Cannot write /home/al/a.glb or "/home/al", in /home/al.', 'Cannot write ~/a.glb or "~", in ~.'],
  ['/home/al', '/home/alma/a /home/al.b/a /mnt/home/al/a', '/home/alma/a /home/al.b/a /mnt/home/al/a'],
  ['C:\\Users\\A (B)', 'at C:\\Users\\A (B)\\a.glb', 'at ~\\a.glb'],
  ['/', '/a / b', '/a / b'],
])('the home folder %s is shortened, and no other', (home, text, expected) => {
  expect(shortenHome(text, home)).toBe(expected);
});
