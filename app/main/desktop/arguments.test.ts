import { expect, test } from 'vitest';
import { filesInArguments } from './arguments';

const filesOf = (...args: string[]) => filesInArguments({ argv: ['tessera', ...args], cwd: '/job' });

test("arguments leave out flags and, in a checkout, the app's folder", () => {
  const argv = ['electron', '--flag', '.', 'a.glb'];
  expect(filesInArguments({ argv, cwd: '/job', defaultApp: true })).toEqual(['/job/a.glb']);
  expect(filesOf('my ball.glb', '--flag=b.glb', '', '../sky.hdr')).toEqual(['/job/my ball.glb', '/sky.hdr']);
  expect(filesOf('--flag', '--', '-a.glb')).toEqual(['/job/-a.glb']);
});

test('file URIs become paths, and a name with a colon or a percent sign stays a name', () => {
  expect(filesOf('file:///a/my%20b%C3%A4ll%23.glb', 'file://localhost/b.glb', 'file:/c.glb')).toEqual([
    '/a/my bäll#.glb',
    '/b.glb',
    '/c.glb',
  ]);
  expect(filesOf('take:2.glb', '100%20.glb')).toEqual(['/job/take:2.glb', '/job/100%20.glb']);
});

test('a URI that names no local file is passed on as it is', () => {
  const uris = ['sftp://studio/a.glb', 'file://studio/a.glb', 'file:///a%zz.glb'];
  expect(filesOf(...uris)).toEqual(uris);
});
