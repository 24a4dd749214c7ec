import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { chooseFiles, filesInArguments } from './choose-files';

test('the first model and light are chosen, and their companions are passed over', () => {
  expect(chooseFiles(['a.bin', 'sky.EXR', 'a.gltf', 'a.png', 'b.glb'])).toEqual({
    files: { model: 'a.gltf', environment: 'sky.EXR' },
    skipped: ['b.glb'],
  });
});

test("arguments leave out flags and, in a checkout, the app's folder", () => {
  const files = [resolve('a.glb')];
  expect(filesInArguments({ argv: ['electron', '--flag', '.', 'a.glb'], defaultApp: true })).toEqual(files);
  expect(filesInArguments({ argv: ['tessera', 'a.glb', '--flag'] })).toEqual(files);
});
