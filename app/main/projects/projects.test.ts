import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { onFullDisk } from '../../disk/testing/full-disk';
import { FileError } from '../../protocol/rpc';
import { SceneEditor } from '../opening/scene-editor';
import { changeSettings, editDocument, hasUnsavedWork } from '../state/store';
import { temporaryFolder, World } from '../testing/world';
import { Projects } from './projects';

async function working() {
  const world = await World.opened();
  const dialogs = {
    askWhereToSave: vi.fn(),
    askAboutUnsavedWork: vi.fn(() => 'cancel'),
    mayReplace: vi.fn(() => false),
  };
  const projects = new Projects(world.store, world.loader, dialogs);
  const editor = new SceneEditor(world.store, world.loader, (why) => projects.mayDropWork(why));
  const edit = () => editDocument(world.store, { edits: { ...world.state.document.edits, clay: true } });
  return { world, dialogs, projects, editor, edit };
}

test('settings go on to the next model unasked, and stay unsaved; an assembly is asked about', async () => {
  const { world, dialogs, editor } = await working();
  changeSettings(world.store, { haze: 3 });
  await editor.openPaths(['a.glb'], 'open');
  expect([dialogs.askAboutUnsavedWork.mock.calls, world.files[0], hasUnsavedWork(world.state)]).toEqual([
    [],
    'a.glb',
    true,
  ]);
  await editor.openPaths(['b.glb'], 'add');
  await editor.openPaths(['c.glb'], 'open');
  expect(world.files.slice(0, 2)).toEqual(['a.glb', 'b.glb']);
});

test('locating the file of a failed load asks about what was done meanwhile', async () => {
  const { world, dialogs, editor, edit } = await working();
  world.importer.importModels.mockRejectedValueOnce(
    new FileError('No buffer.', { path: 'b.gltf', missingFile: 'b.bin' }),
  );
  await editor.openPaths(['b.gltf'], 'open');
  edit();
  await editor.findMissing({ of: 'failed-load', pick: 'file' }, async () => 'there/b.bin');
  expect([dialogs.askAboutUnsavedWork.mock.calls.length, world.files[0]]).toEqual([1, 'first.glb']);
});

test('a name typed without its extension replaces no project unasked, and a failed save drops no work', async () => {
  const { world, dialogs, projects, edit } = await working();
  const path = join(temporaryFolder(), 'old');
  writeFileSync(`${path}.tessera`, 'kept');
  edit();
  dialogs.askAboutUnsavedWork.mockReturnValue('save');
  dialogs.askWhereToSave.mockReturnValueOnce(path).mockReturnValueOnce(`${path}/no/folder.tessera`);
  expect([await projects.mayDropWork(), await projects.mayDropWork()]).toEqual([false, false]);
  expect([readFileSync(`${path}.tessera`, 'utf8'), world.state.notices[0].title]).toEqual([
    'kept',
    'The project was not saved',
  ]);
});

test('a project is saved at once during an export', async () => {
  const { world, dialogs, projects } = await working();
  dialogs.askWhereToSave.mockReturnValue(join(temporaryFolder(), 'a.tessera'));
  await world.loader.takeTurn('spin.png', async () => expect(await projects.save()).toBe(true));
});

test('on a full disk the saved project stays whole, and the work stays unsaved and cannot be dropped', async () => {
  const { world, dialogs, projects, edit } = await working();
  const folder = temporaryFolder();
  const path = join(folder, 'a.tessera');
  dialogs.askWhereToSave.mockReturnValueOnce(path).mockReturnValueOnce(join(folder, 'b.tessera'));
  dialogs.askAboutUnsavedWork.mockReturnValue('save');
  await projects.save();
  const saved = readFileSync(path, 'utf8');
  edit();
  const tries = async () => [await projects.save(), await projects.save({ ask: true }), await projects.mayDropWork()];
  expect(await onFullDisk(tries)).toEqual([false, false, false]);
  expect(world.state.notices).toMatchObject([{ kind: 'error', detail: `Cannot write ${path}: file too large` }]);
  expect([readFileSync(path, 'utf8'), readdirSync(folder)]).toEqual([saved, ['a.tessera']]);
  expect([hasUnsavedWork(world.state), world.state.document.projectPath]).toEqual([true, path]);
  expect([await projects.save(), hasUnsavedWork(world.state), world.state.notices]).toEqual([true, false, []]);
});
