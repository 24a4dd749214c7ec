import { describe, expect, test } from 'vitest';
import { FileError } from '../../protocol/rpc';
import { dismissNotice } from '../state/notices';
import { changeSettings, editDocument } from '../state/store';
import { sceneOf, temporaryFolder, World } from '../testing/world';

const MOVED = { position: [0, 0, 9], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 40 };

/** A world whose user has moved the camera and set the exposure. */
async function adjusted() {
  const world = await World.opened();
  editDocument(world.store, { camera: MOVED });
  changeSettings(world.store, { exposureStops: -3 });
  return [world, (change) => world.editor.changeModel(world.state.document.models[0].id, change)];
}

describe('opening', () => {
  test('several models open as one scene, up to its limit, and know of the files that came with them', async () => {
    const world = await World.opened();
    await world.open('wood.png', ...Array.from({ length: 500 }, (_, index) => `${index}.stl`));
    expect(world.state.document.models).toHaveLength(256);
    expect(world.state.document.models[255]).toMatchObject({ path: '255.stl', searchPaths: ['wood.png'] });
    expect(world.state.notices).toMatchObject([{ detail: 'Left out: 256.stl, 257.stl, 258.stl and 241 more' }]);
  });

  test('an image that the model uses is no light, even if it could not be one', async () => {
    const world = await World.opened();
    world.importer.importModels.mockReturnValue({
      ...sceneOf([{ path: 'a.obj' }]),
      models: [{ sideFiles: ['skin.exr'] }],
    });
    await world.open('a.obj', 'skin.exr');
    expect(world.files).toEqual(['a.obj', 'first.hdr']);

    world.importer.importEnvironment.mockRejectedValueOnce(new Error('It has no colour.'));
    await world.open('a.obj', 'skin.exr', 'sky.exr');
    expect(world.files).toEqual(['a.obj', 'sky.exr']);
    expect(world.state.notices).toEqual([]);
  });

  test('a file that another model reads as its layer does not open a second time', async () => {
    const world = await World.opened();
    world.importer.importModels.mockImplementation(({ sources }) => ({
      ...sceneOf(sources),
      models: sources.map(({ path }) => ({ sideFiles: path === 'asset.usda' ? [path, 'shape.usdc'] : [path] })),
    }));
    await world.open('shape.usdc', 'asset.usda', 'other.obj');
    expect(world.files).toEqual(['asset.usda', 'other.obj', 'first.hdr']);
    expect(world.state.content.scene.models).toHaveLength(2);
  });

  test('a format that is not read gets advice, and nothing that came with it opens', async () => {
    const world = await World.opened();
    await world.open('wood.png', 'room.blend', 'sky.hdr');
    expect(world.state.notices).toMatchObject([
      { title: 'Cannot open room.blend', detail: expect.stringMatching(/^It is a Blender.*glTF/) },
    ]);
    expect(world.files).toEqual(['first.glb', 'first.hdr']);
  });

  test('a folder with no model goes to the importer, which says what it lacks', async () => {
    const world = await World.opened();
    const path = temporaryFolder();
    await world.open(path);
    expect(world.importer.importModels.mock.lastCall[0].sources).toEqual([{ path }]);
  });
});

describe('the view', () => {
  test('adding and removing frame the scene from the same side, and keep the exposure', async () => {
    const [world] = await adjusted();
    await world.editor.openPaths(['second.obj'], 'add');
    const { models, camera, settings } = world.state.document;
    expect(models).toMatchObject([{ path: 'first.glb' }, { path: 'second.obj', beside: true }]);
    expect(camera).toMatchObject({ target: [1, 0.5, 0.5], position: [1, 0.5, expect.any(Number)] });
    expect(settings.exposureStops).toBe(-3);

    await Promise.all(models.map(({ id }) => world.editor.removeModel(id)));
    expect(world.files).toEqual(['second.obj', 'first.hdr']);
    expect(world.state.document.camera.target).toEqual([0.5, 0.5, 0.5]);
  });

  test('a pose or a variant keeps the camera and the exposure', async () => {
    const [world, change] = await adjusted();
    const { cameraEpoch } = world.state;
    await change({ animation: 0, variant: 0 });
    expect(world.state).toMatchObject({
      cameraEpoch,
      document: { models: [{ animation: 0, time: 1, variant: 'red' }], camera: MOVED, settings: { exposureStops: -3 } },
    });
  });

  test('the camera follows a new unit and a new origin, so the picture stays', async () => {
    const [world, change] = await adjusted();
    await change({ unit: 'km' });
    expect(world.state.document.camera.position).toEqual([0, 0, 9000]);
    world.importer.importModels.mockImplementation(({ sources }) => ({ ...sceneOf(sources), origin: [5, 0, 0] }));
    await change({ time: 2 });
    expect(world.state.document.camera).toMatchObject({ position: [-5, 0, 9000], target: [-5, 0, 0] });
  });

  test('another member starts afresh', async () => {
    const [world, change] = await adjusted();
    await change({ upAxis: 'z', variant: 0, time: 2 });
    await change({ member: 0 });
    expect(world.importer.importModels.mock.lastCall[0].sources).toEqual([{ path: 'first.glb', member: 'a.obj' }]);
    expect(world.state.document.settings.exposureStops).toBe(1.5);
  });
});

describe('missing files', () => {
  async function lacking(...names) {
    const world = await World.opened();
    const report = names.map((name) => ({ kind: 'missing', model: 1, subject: { type: 'image', name }, text: 'gone' }));
    world.importer.importModels.mockImplementation(({ sources }) => ({
      ...sceneOf(sources),
      report: report.filter(({ subject }) => !sources[1].located?.[subject.name]),
    }));
    await world.open('whole.obj', 'lacking.obj');
    return world;
  }

  test('a located file stands for its line of the report, and its neighbours are searched', async () => {
    const world = await lacking('C:\\maps\\wood.tga', 'steel.png');
    expect(world.state.notices).toMatchObject([{ detail: 'Missing: wood.tga, steel.png', missingOf: 'scene' }]);
    await world.editor.findMissing({ of: 'scene', pick: 'file', entry: 1 }, async () => '/maps/iron.png');
    expect(world.importer.importModels.mock.lastCall[0].sources).toEqual([
      { path: 'whole.obj' },
      { path: 'lacking.obj', located: { 'steel.png': '/maps/iron.png' }, searchPaths: ['/maps'] },
    ]);
    expect(world.state.notices).toMatchObject([{ title: 'Found 1 of the missing files' }]);
  });

  test('with no line named, a located file stands for its namesake', async () => {
    const world = await lacking('steel.png', 'C:\\maps\\wood.tga');
    await world.editor.findMissing({ of: 'scene', pick: 'file' }, async () => '/maps/Wood.png');
    expect(world.state.document.models[1].located).toEqual({ 'C:\\maps\\wood.tga': '/maps/Wood.png' });
  });

  test('a dismissed dialog changes nothing', async () => {
    const world = await lacking('steel.png');
    const { content } = world.state;
    await world.editor.findMissing({ of: 'scene', pick: 'folder' }, async () => undefined);
    expect(world.state.content).toBe(content);
  });

  test('files and folders dropped alone are tried as them, and any other HDRI is a light', async () => {
    const world = await lacking('steel.png', 'maps/skin.exr');
    const folder = temporaryFolder();
    for (const path of ['steel.png', folder, 'skin.exr', 'sky.exr']) await world.open(path);
    expect(world.state.document.models[1].searchPaths).toEqual(['skin.exr', folder, 'steel.png']);
    expect(world.files).toEqual(['whole.obj', 'lacking.obj', 'sky.exr']);
  });

  async function failedForBuffer() {
    const world = await World.opened();
    world.importer.importModels.mockRejectedValueOnce(
      new FileError('No buffer.', { path: 'b.gltf', missingFile: 'b.bin' }),
    );
    await world.open('a.obj', 'b.gltf', 'sky.hdr');
    expect(world.state.notices).toMatchObject([{ title: 'Cannot open b.gltf', missingOf: 'failed-load' }]);
    return world;
  }

  test.each([
    ['located', (world) => world.editor.findMissing({ of: 'failed-load', pick: 'file' }, async () => '/x/b.bin'), '/x'],
    ['dropped', (world) => world.open('/x/b.bin'), '/x/b.bin'],
  ])('a load that failed for a buffer is tried again once that is %s', async (_, point, searched) => {
    const world = await failedForBuffer();
    await point(world);
    expect(world.files).toEqual(['a.obj', 'b.gltf', 'sky.hdr']);
    expect(world.state.document.models[1].searchPaths).toEqual([searched, 'sky.hdr']);
    expect(world.state.notices).toEqual([]);
  });

  test('a failed load is forgotten with its notice', async () => {
    const world = await failedForBuffer();
    dismissNotice(world.store, world.state.notices[0].id);
    await world.open('b.bin');
    expect(world.state.notices).toMatchObject([{ title: 'Cannot open b.bin' }]);
  });
});
