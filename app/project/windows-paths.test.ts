// Saves with the path rules of Windows, on a drive that is not there.
import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { writeAtomicallySync } from '../disk/atomic-file';
import { writeProject } from './project-file';

vi.mock('node:path', async (original) => (await original()).win32);
vi.mock('../disk/atomic-file', () => ({ writeAtomicallySync: vi.fn() }));

test('a project names its files with forward slashes, so that it opens on another system', () => {
  const project = {
    ...JSON.parse(readFileSync(new URL('samples/version-1.tessera', import.meta.url), 'utf8')),
    models: [{ path: 'Z:\\job\\models\\chair.glb' }, { path: 'Z:\\props\\vase.obj' }],
    environment: 'C:\\Tessera\\assets\\hdri\\forest.exr',
    edits: { materials: [] },
  };
  writeProject('Z:\\job\\look.tessera', project, 'C:\\Tessera\\assets');
  const [[, [text]]] = vi.mocked(writeAtomicallySync).mock.calls;
  expect(JSON.parse(text)).toMatchObject({
    models: [{ path: './models/chair.glb' }, { path: '../props/vase.obj' }],
    environment: 'bundled:hdri/forest.exr',
  });
});
