import { describe, expect, test } from 'vitest';
import { normalize, subtract } from '../../document/vector-math';
import { ENCODINGS } from './testing/encode-fbx';
import { TinyFbx, cornersOf, importFbx, rounded } from './testing/tiny-fbx';

describe.each(ENCODINGS)('$label', ({ encode }) => {
  const open = (file) => importFbx(encode(file.records()));

  test.each([
    [
      'scales, turns, then moves',
      { 'Lcl Scaling': [2, 1, 1], 'Lcl Rotation': [0, 0, 90], 'Lcl Translation': [0, 0, 3] },
      [0, 2, 3],
    ],
    ['turns about X first', { 'Lcl Rotation': [90, 0, 90] }, [0, 1, 0]],
    ['turns in the stated order', { 'Lcl Rotation': [90, 0, 90], RotationOrder: 5 }, [0, 0, 1]],
    ['turns by the pre-rotation last', { PreRotation: [90, 0, 0], 'Lcl Rotation': [0, 0, 90] }, [0, 0, 1]],
    ['turns back by the post-rotation first', { PostRotation: [0, 0, 90], 'Lcl Rotation': [90, 0, 0] }, [0, 0, -1]],
    ['skips an inactive pre-rotation', { PreRotation: [0, 0, 90], RotationActive: 0 }, [1, 0, 0]],
    [
      'turns about its pivot',
      { RotationPivot: [2, 0, 0], RotationOffset: [0, 0, 1], 'Lcl Rotation': [0, 0, 90] },
      [2, -1, 1],
    ],
    [
      'scales about its pivot',
      { ScalingPivot: [2, 0, 0], ScalingOffset: [0, 1, 0], 'Lcl Scaling': [3, 3, 3] },
      [-1, 1, 0],
    ],
    [
      'applies the geometric transform first',
      { GeometricTranslation: [1, 0, 0], 'Lcl Rotation': [0, 0, 90] },
      [0, 2, 0],
    ],
  ])('a node %s', async (_, settings, unitX) => {
    const file = new TinyFbx();
    file.mesh('a', settings);
    expect(cornersOf(await open(file)).positions[1]).toEqual(unitX);
  });

  test.each([
    [0, [2, 2, 0]],
    [1, [2, 3, 0]],
    [2, [2, 1, 0]],
  ])(
    'inherit type %i takes its share of the scale, and none of the geometric transform',
    async (InheritType, unitX) => {
      const file = new TinyFbx();
      const parent = file.node('parent', { 'Lcl Scaling': [2, 3, 1], GeometricTranslation: [9, 9, 9] });
      file.mesh('child', { InheritType, 'Lcl Translation': [1, 0, 0], 'Lcl Rotation': [0, 0, 90] }, undefined, parent);
      expect(cornersOf(await open(file)).positions[1]).toEqual(unitX);
    },
  );

  test('a template gives what an object does not state', async () => {
    const file = new TinyFbx();
    file.templates.Model = { 'Lcl Scaling': [2, 2, 2], 'Lcl Translation': [9, 9, 9] };
    file.mesh('a', { 'Lcl Translation': [0, 0, 1] });
    expect(cornersOf(await open(file)).positions[1]).toEqual([2, 0, 1]);
  });

  test.each([
    [
      'Z up in inches',
      { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, UnitScaleFactor: 2.54 },
      [0.0254, 0, 0],
      [0, 0, -0.0254],
    ],
    ['X up', { UpAxis: 0, FrontAxis: 1, CoordAxis: 2, UnitScaleFactor: 100 }, [0, 1, 0], [0, 0, 1]],
    ['left-handed', { UpAxis: 1, CoordAxisSign: -1, UnitScaleFactor: 100 }, [-1, 0, 0], [0, 1, 0]],
  ])('a file that is %s stands upright, in metres', async (_, settings, unitX, unitY) => {
    const file = new TinyFbx();
    file.settings = settings;
    file.mesh('a');
    expect(cornersOf(await open(file)).positions.slice(1)).toEqual([unitX, unitY]);
  });

  test('instances share a mesh, and have materials and names of their own', async () => {
    const file = new TinyFbx();
    const { model, geometry } = file.mesh('a');
    const twin = file.node('a', { 'Lcl Translation': [5, 0, 0] });
    file.link(geometry, twin);
    file.link(file.add('Material', 'red', ''), model);
    file.link(file.add('Material', 'blue', ''), twin);
    const { meshes, instances } = await open(file);
    expect(meshes).toHaveLength(1);
    expect(instances.map(({ id, materials }) => [id, ...materials])).toEqual([
      ['a', 'red'],
      ['a#2', 'blue'],
    ]);
  });

  test('what is hidden, coarser or not drawn is reported against its object', async () => {
    const file = new TinyFbx();
    const hidden = file.node('hidden', { Visibility: 0 });
    file.mesh('heir', {}, undefined, hidden);
    file.mesh('free', { 'Visibility Inheritance': 0 }, undefined, hidden);
    file.link(file.mesh('layered').model, file.add('CollectionExclusive', '', 'DisplayLayer', { Show: 0 }));
    const levels = file.node('levels', {}, 0n, 'LodGroup');
    for (const name of ['fine', 'coarse']) file.mesh(name, {}, undefined, levels);
    file.link(file.add('NodeAttribute', '', 'Light'), file.node('lamp'));
    file.link(file.add('Geometry', '', 'NurbsSurface'), file.node('hull'));
    const { instances, report } = await open(file);
    expect(instances.map(({ id }) => id)).toEqual(['hidden/free', 'levels/fine']);
    const ignored = report.filter(({ kind }) => kind === 'ignored').map(({ subject }) => subject.name);
    expect(ignored).toEqual(['hidden/heir', 'layered', 'levels/coarse', 'lamp', 'hull']);
  });

  test('a camera looks along its X or at its target, through its lens', async () => {
    const file = new TinyFbx();
    file.mesh('a');
    const film = { FilmWidth: 2, FilmHeight: 5, AspectWidth: 200, AspectHeight: 100, GateFit: 2 };
    const lenses = [
      { ...film, ApertureMode: 3, FocalLength: 12.7 },
      { FieldOfView: 30 },
      { CameraProjectionType: 1, OrthoZoom: 2 },
    ];
    const nodes = lenses.map((lens) => {
      const node = file.node('camera');
      file.link(file.add('NodeAttribute', '', 'Camera', lens), node);
      return node;
    });
    file.link(file.node('target', { 'Lcl Translation': [0, 0, 4] }), nodes[1], 'LookAtProperty');
    const { cameras } = await open(file);
    const directions = cameras.map(({ position, target }) => rounded(normalize(subtract(target, position))));
    expect(directions).toEqual([
      [1, 0, 0],
      [0, 0, 1],
      [1, 0, 0],
    ]);
    expect(rounded([cameras[0].fovDegrees, cameras[1].fovDegrees, cameras[2].orthographicHeight])).toEqual([
      90, 30, 60,
    ]);
  });

  test('nodes in a loop, or nested too deep, are refused', async () => {
    const looped = new TinyFbx();
    const first = looped.node('first');
    looped.link(first, looped.node('second', {}, first));
    await expect(open(looped)).rejects.toThrow(/loop, at or above "first"/);

    const deep = new TinyFbx();
    for (let depth = 0, parent = 0n; depth < 1025; depth++) parent = deep.node('n', {}, parent);
    await expect(open(deep)).rejects.toThrow(/deeper than the limit/);
  });
});
