import { expect, test } from 'vitest';
import { importModels } from '..';
import { MAX_LIGHTS } from '../../document/light';
import { importJson } from '../testing/import-json';
import { scratchFolder } from '../testing/tiny-files';
import { TinyGltf } from '../testing/tiny-gltf';

const close = (...values) => values.map((value) => expect.closeTo(value));
const lamp = (light, more = {}) => ({ ...more, extensions: { KHR_lights_punctual: { light }, ...more.extensions } });
/** The square is node 0. */
const lit = (lights, nodes, more = {}) => ({
  extensionsRequired: ['KHR_lights_punctual'],
  extensions: { KHR_lights_punctual: { lights } },
  nodes: [{ mesh: 0 }, ...nodes],
  ...more,
});
const importLights = (lights, nodes, options) => importJson(() => lit(lights, nodes), options);

test('each kind has its defaults', async () => {
  const kinds = [{ type: 'point', range: 1 }, { type: 'spot' }, { type: 'directional', name: 'Sun' }];
  const { lights, warnings } = await importLights(kinds, [lamp(0, { name: 'Bulb' }), lamp(1), lamp(2)]);
  const [white, ball] = [
    { color: [1, 1, 1], intensity: 1 },
    { position: [0, 0, 0], radius: 0 },
  ];
  const direction = close(0, 0, -1);
  const cone = { direction, innerAngle: 0, outerAngle: Math.PI / 4 };
  expect(lights).toEqual([
    { id: 'Bulb', name: 'Bulb', type: 'point', ...white, ...ball },
    { id: 'node#2', name: 'Light', type: 'spot', ...white, ...ball, ...cone },
    { id: 'node#3', name: 'Sun', type: 'directional', ...white, direction, angularRadius: 0 },
  ]);
  expect(warnings).toEqual([]);
});

test('nodes place and turn a shared light, and their scale leaves its strength', async () => {
  const spot = {
    type: 'spot',
    color: [1, 0.5, 0],
    intensity: 683,
    spot: { innerConeAngle: 0.25, outerConeAngle: 0.5 },
  };
  const rig = { name: 'Rig', children: [2, 3], rotation: [-1, 0, 0, 1], scale: [2, 2, 2] };
  const { lights } = await importLights([spot], [rig, lamp(0, { translation: [0, 0, 1] }), lamp(0)]);
  const shared = { color: [1, 0.5, 0], intensity: 683, direction: close(0, -1, 0), innerAngle: 0.25, outerAngle: 0.5 };
  expect(lights).toMatchObject([
    { id: 'Rig/node', position: close(0, 2, 0), ...shared },
    { id: 'Rig/node#2', position: close(0, 0, 0), ...shared },
  ]);
});

test('a light that is hidden or in another scene is not there', async () => {
  const hidden = { children: [2], extensions: { KHR_node_visibility: { visible: false } } };
  const file = () =>
    lit([{ type: 'point' }], [hidden, lamp(0), lamp(0)], { scenes: [{ nodes: [0, 1] }, { nodes: [0, 3] }] });
  expect(await importJson(file)).not.toHaveProperty('lights');
  expect((await importJson(file, { scene: 1 })).lights).toHaveLength(1);
});

test('another unit and up axis light the model the same', async () => {
  const nodes = [0, 1].map((light) => lamp(light, { translation: [0, 0, 100] }));
  const { lights } = await importLights([{ type: 'spot' }, { type: 'directional' }], nodes, {
    unit: 'cm',
    upAxis: 'z',
  });
  expect(lights).toMatchObject([
    { position: close(0, 1, 0), direction: close(0, -1, 0), intensity: expect.closeTo(1e-4, 9) },
    { direction: close(0, -1, 0), intensity: 1 },
  ]);
});

test('a light is recentred with its model', async () => {
  const site = { translation: [5e6, 0, 0], children: [0, 2] };
  const { lights, origin } = await importLights([{ type: 'point' }], [site, lamp(0, { translation: [0.125, 0, 0] })]);
  expect([origin[0], lights[0].position]).toEqual([5e6, [0.125, 0, 0]]);
});

test('numbers out of range are clamped', async () => {
  const sources = [
    { type: 'spot', intensity: -1, color: [-1, 0, 1], spot: { innerConeAngle: 9, outerConeAngle: 3 } },
    { type: 'point', intensity: 1e300 },
    { type: 'point', color: [4, 2, 0] },
  ];
  expect((await importLights(sources, [lamp(0), lamp(1), lamp(2)])).lights).toMatchObject([
    { intensity: 0, color: [0, 0, 1], innerAngle: Math.PI / 2, outerAngle: Math.PI / 2 },
    { intensity: 1e12 },
    { intensity: 4, color: [1, 0.5, 0] },
  ]);
});

test.each([
  [{ type: 'laser' }, lamp(0), 'not valid glTF'],
  [{ type: 'point', intensity: null }, lamp(0), 'not valid glTF'],
  [{ type: 'point' }, lamp(1), 'not valid glTF'],
  [{ type: 'point' }, lamp(-1), 'not valid glTF'],
  [{ type: 'point' }, lamp(0, { translation: [1e300, 0, 0] }), 'out of range'],
  [{ type: 'spot' }, lamp(0, { scale: [1, 1, 0] }), 'is flat'],
])('%j on %j is reported, and the model opens', async (light, node, cause) => {
  const { lights, warnings, counts } = await importLights([light], [node]);
  expect([lights, counts.triangles, warnings]).toEqual([undefined, 2, [expect.stringContaining(cause)]]);
});

function importTwice(json) {
  const { write, cacheDirectory } = scratchFolder();
  const path = write('lamp.glb', new TinyGltf().glb(json));
  return importModels([{ path }, { path, beside: true }], { cacheDirectory });
}

test('an added model takes its lights along, under ids of its own', async () => {
  const { lights } = await importTwice(lit([{ type: 'point' }], [lamp(0, { name: 'Bulb' })]));
  expect(lights).toMatchObject([{ id: 'Bulb' }, { id: '[lamp.glb]/Bulb', position: close(2.2, 0, 0) }]);
});

test('lights past the limit are reported against their model', async () => {
  const [rows, columns] = [MAX_LIGHTS / 256, 129];
  const children = Array.from({ length: columns }, (_, column) => 1 + column);
  const nodes = [...new Array(columns).fill(lamp(0)), ...new Array(rows).fill({ children })];
  const { lights, report } = await importTwice(lit([{ type: 'point' }], nodes));
  expect([lights.length, lights[0].id]).toEqual([MAX_LIGHTS, 'node#2/node']);
  expect(report).toMatchObject([{ kind: 'ignored', model: 1, text: expect.stringContaining('65,536 lights') }]);
});
