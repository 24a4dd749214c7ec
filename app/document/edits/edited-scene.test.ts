import { describe, expect, test } from 'vitest';
import { transformPoint } from '../affine';
import { rotationAbout } from '../rotation';
import { cloudScene, cubes, materialNamed } from '../testing/tiny-scene';
import { add, subtract } from '../vector-math';
import { editedScene } from './edited-scene';
import { NO_EDITS } from './edits';
import { addMaterial, giveLook, giveMap, lookOfMaterial, resetMaterial, withoutOrphans } from './material-changes';
import { assignMaterial, changeObjects, duplicate, setHidden, showAll } from './object-changes';
import { Placed } from './poses';
import { withoutModels } from './model-removal';
import { stockOf } from './stock';
import { strayEdits, withoutStrayEdits } from './stray-edits';

const PARTS = [
  ['chair/seat', [0, 1, 0]],
  ['chair/leg', [2, 0, 0]],
  ['table', [9, 0, 0]],
];
const scene = cubes(PARTS, {
  lights: [{ id: 'chair/lamp', type: 'point', position: [1, 0.5, 0], radius: 0, intensity: 1 }],
});
const treeOf = (edits) => stockOf({ scene }, edits).tree;
const shown = (edits, of = scene) => editedScene({ scene: of }, { ...NO_EDITS, ...edits });
const idsIn = (edits) => shown(edits).instances.map(({ id }) => id);
const rounded = (point) => point.map((value) => Math.round(value * 1e6) / 1e6 + 0);
const centersIn = (edits, of) =>
  Object.fromEntries(
    shown(edits, of).instances.map(({ id, transform }) => [id, rounded(transformPoint(transform, [0, 0, 0]))]),
  );

describe('objects', () => {
  test('a group turns about its middle with its lights, and a part of it moves first', () => {
    const objects = [
      { path: 'chair', rotate: [0, 180, 0], move: [0, 0, 5] },
      { path: 'chair/leg', move: [1, 0, 0] },
    ];
    expect(centersIn({ objects })).toEqual({ 'chair/seat': [2, 1, 5], 'chair/leg': [-1, 0, 5], table: [9, 0, 0] });
    expect(rounded(shown({ objects }).lights[0].position)).toEqual([1, 0.5, 5]);
  });

  test('edits hold when the file lists its nodes in another order, and under any name', () => {
    const parts = [...PARTS, ['__proto__', [0, 0, 1]], ['constructor', [0, 0, 2]]];
    const objects = [
      { path: 'chair', scale: [2, 2, 2] },
      { path: '__proto__', move: [1, 0, 0] },
    ];
    const centers = centersIn({ objects }, cubes(parts));
    expect(Object.entries(centersIn({ objects }, cubes(parts.toReversed()))).sort()).toEqual(
      Object.entries(centers).sort(),
    );
    expect(Object.entries(centers).slice(-2)).toEqual([
      ['__proto__', [1, 0, 1]],
      ['constructor', [0, 0, 2]],
    ]);
  });

  test('what an edit leaves alone is the very same object, so nothing of it is uploaded', () => {
    const edits = { ...NO_EDITS, objects: [{ path: 'chair', move: [1, 0, 0] }] };
    const moved = editedScene({ scene }, edits);
    expect(moved.instances[2]).toBe(scene.instances[2]);
    const tuned = editedScene({ scene }, { ...edits, materials: [{ id: 'wood', values: { roughness: 1 } }] });
    expect(tuned.instances).toBe(moved.instances);
    expect(tuned.materials[1]).toBe(scene.materials[1]);
  });

  test('one object can be shown against a pattern, and Show All forgets all but deletions', () => {
    let edits = { ...NO_EDITS, hiddenPatterns: ['*e*'] };
    expect(idsIn(edits)).toEqual([]);
    edits = changeObjects(setHidden(edits, treeOf(edits), ['table'], false), ['chair/leg'], () => ({ deleted: true }));
    expect(idsIn(edits)).toEqual(['table']);
    expect(showAll(edits)).toEqual({ ...NO_EDITS, objects: [{ path: 'chair/leg', deleted: true }] });
  });

  test('isolating keeps the lights, and ends once its object is gone', () => {
    expect([idsIn({ isolated: ['table'] }), shown({ isolated: ['table'] }).lights.length]).toEqual([['table'], 1]);
    expect(idsIn({ isolated: ['gone'] })).toHaveLength(3);
    expect(idsIn({ isolated: ['table'], objects: [{ path: 'table', deleted: true }] })).toHaveLength(2);
  });

  test('a copy starts as its original is, outlasts its deletion, and can be copied', () => {
    const moved = { ...NO_EDITS, objects: [{ path: 'chair/leg', move: [0, 0, 3] }] };
    const first = duplicate(moved, treeOf(moved), ['chair', 'chair/leg']);
    const second = duplicate(first.edits, treeOf(first.edits), first.made);
    expect([first.made, second.made]).toEqual([['chair[copy 1]'], ['chair[copy 2]']]);
    const centers = centersIn(changeObjects(second.edits, ['chair', 'chair[copy 1]'], () => ({ deleted: true })));
    expect(centers).toEqual({ table: [9, 0, 0], 'chair[copy 2]/seat': [0, 1, 0], 'chair[copy 2]/leg': [2, 0, 3] });
  });

  test('an object that nested edits take past the tracer’s range is left out', () => {
    const huge = { scale: [1e6, 1e6, 1e6], move: [1e9, 0, 0] };
    expect(
      idsIn({
        objects: [
          { path: 'chair', ...huge },
          { path: 'chair/leg', ...huge },
        ],
      }),
    ).toEqual(['chair/seat', 'table']);
  });

  test('a gesture does in scene space what it says, whatever was done to the objects and their parents', () => {
    let seed = 7;
    const random = () => (seed = (seed * 16_807) % 2_147_483_647) / 2_147_483_647 - 0.5;
    const three = (reach) => [random(), random(), random()].map((value) => value * reach);
    for (let round = 0; round < 50; round++) {
      const objects = [
        { path: 'chair', rotate: three(360), scale: [2, 2, 2] },
        { path: 'chair/leg', rotate: three(360), move: three(4) },
      ];
      const edits = { ...NO_EDITS, objects };
      const placed = new Placed(stockOf({ scene }, edits), objects, treeOf(edits).all(['chair/leg', 'table']));
      const gesture =
        round % 2 ? { kind: 'move', offset: three(9) } : { kind: 'rotate', axis: three(1), degrees: 720 * random() };
      const poses = placed.posesAfter(gesture);
      const cornersIn = (state) =>
        shown(state)
          .instances.slice(1)
          .map(({ transform }) => transformPoint(transform, [0.5, 0.2, 0.1]));
      const wanted = cornersIn(edits).map((point) =>
        gesture.offset
          ? add(point, gesture.offset)
          : add(
              placed.center(),
              transformPoint(rotationAbout(gesture.axis, gesture.degrees), subtract(point, placed.center())),
            ),
      );
      const found = cornersIn(changeObjects(edits, [...poses.keys()], ({ path }) => poses.get(path)));
      found.flat().forEach((value, at) => expect(value).toBeCloseTo(wanted.flat()[at], 5));
    }
  });
});

describe('materials', () => {
  const slot = { texture: 'grain', transform: [2, 0, 0.5, 0, 2, 0] };
  const textured = cubes(PARTS, {
    materials: [
      materialNamed('wood', { textures: { baseColor: slot, normal: slot } }),
      materialNamed('steel', { metallic: 1 }),
    ],
  });
  const materialsOf = (edits) => shown(edits).instances.map(({ materials }) => materials.join());

  test('a group’s material overrules its parts’, a later one on a part holds, and an orphan goes', () => {
    const { edits: added, id } = addMaterial(NO_EDITS, 'Gold', { base: null });
    const onLeg = assignMaterial(added, ['chair/leg'], { replaces: 'wood', material: id });
    expect(materialsOf(onLeg)).toEqual(['wood,steel', `${id},steel`, 'wood,steel']);
    const onChair = withoutOrphans(onLeg, assignMaterial(onLeg, ['chair'], { material: 'steel' }));
    expect([materialsOf(onChair), onChair.materials]).toEqual([['steel,steel', 'steel,steel', 'wood,steel'], []]);
    expect(resetMaterial(onLeg, id)).toEqual(NO_EDITS);
  });

  test('a pasted material has the other’s maps and changes, and keeps its own name', () => {
    const tuned = { ...NO_EDITS, materials: [{ id: 'wood', values: { roughness: 0.1 } }] };
    const [wood, steel] = shown(giveLook(tuned, 'steel', lookOfMaterial(tuned, 'wood')), textured).materials;
    expect(steel).toEqual({ ...wood, id: 'steel', name: 'steel' });
  });

  test('a map shows as it is, and one that cannot be read makes nothing glow', () => {
    const edits = giveMap(
      giveMap(NO_EDITS, scene.materials[0], 'metallic', { path: '/m.png' }),
      scene.materials[0],
      'emissive',
      { path: '/e.png' },
    );
    const { materials, textures } = editedScene(
      { scene, maps: { 'data:/m.png': { id: 'm', file: 'm.texture' }, 'data:/old.png': { id: 'old' } } },
      edits,
    );
    expect(materials[0]).toMatchObject({
      metallic: 1,
      emission: [0, 0, 0],
      textures: { metallic: { texture: 'm', colorSpace: 'linear' } },
    });
    expect(textures).toEqual([{ id: 'm', file: 'm.texture' }]);
  });

  test('tiling goes before the file’s own transform, and clay keeps relief alone', () => {
    const [tiled] = shown({ materials: [{ id: 'wood', mapping: { tiling: 3, offsetU: 1 } }] }, textured).materials;
    expect(tiled.textures.normal.transform).toEqual([6, 0, 2.5, 0, 6, 0]);
    const [wood, steel] = shown({ clay: true }, textured).materials;
    expect([Object.keys(wood.textures), steel.metallic]).toEqual([['normal'], 0]);
  });
});

test('edits of what has left the file are found, change nothing, and can be forgotten', () => {
  const edits = {
    ...NO_EDITS,
    objects: [
      { path: 'sofa', hidden: true },
      { path: 'table', materials: [{ material: 'velvet' }] },
    ],
    copies: [{ path: 'sofa[copy 1]', of: 'sofa' }],
    materials: [{ id: 'velvet', values: { roughness: 1 } }],
  };
  const strays = strayEdits({ scene }, edits);
  expect(strays).toEqual({ objects: ['sofa', 'sofa[copy 1]'], materials: ['velvet'] });
  expect(shown(edits).instances).toEqual(scene.instances);
  expect(strayEdits({ scene }, withoutStrayEdits(edits, strays))).toEqual({ objects: [], materials: [] });
});

test('a model’s edits go with it, copies of the whole too, and the others’ stay', () => {
  const paths = ['leg', '[b.glb]', '[b.glb][copy 1]/leg', '[c.glb]/leg', '[[References]]'];
  const edits = { ...NO_EDITS, objects: paths.map((path) => ({ path, hidden: true })) };
  const left = (prefix) => withoutModels(edits, [prefix]).objects.map(({ path }) => path);
  expect([left(''), left('[b.glb]/')]).toEqual([paths.slice(1), ['leg', '[c.glb]/leg', '[[References]]']]);
});

test('only a scene with a cloud has a point style, and clay takes its colours away', () => {
  const pointStyle = { ...NO_EDITS.pointStyle, size: 2, colorBy: 'height' };
  expect(shown({ pointStyle, clay: true })).not.toHaveProperty('pointStyle');
  expect(shown({ pointStyle }, cloudScene()).pointStyle).toBe(pointStyle);
  expect(shown({ pointStyle, clay: true }, cloudScene()).pointStyle).toEqual({ ...pointStyle, colorBy: 'material' });
});
