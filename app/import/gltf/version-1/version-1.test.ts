import { expect, test } from 'vitest';
import { importScene } from '../..';
import { png, readMesh, readTexture, scratchFolder } from '../../testing/tiny-files';

/** Three vertices of position and UV, interleaved; then two times and two translations. */
const DATA = Buffer.from(
  new Float32Array([0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 2, 0, 0, 0, 8, 0, 0]).buffer,
);
const IMAGE = png(1, 1, [200, 0, 0, 255]);
const dataUri = (bytes) => `data:application/octet-stream;base64,${bytes.toString('base64')}`;
const floats = (type, count, byteOffset, byteStride = 0) => ({
  bufferView: 'all',
  componentType: 5126,
  type,
  count,
  byteOffset,
  byteStride,
});
const meshOf = (material) => ({ primitives: [{ attributes: { POSITION: 'points', TEXCOORD_0: 'uvs' }, material }] });

const MODEL = {
  asset: { version: '1.0' },
  buffers: { data: { byteLength: DATA.length, uri: dataUri(DATA) } },
  bufferViews: { all: { buffer: 'data', byteOffset: 0, byteLength: DATA.length } },
  accessors: {
    points: floats('VEC3', 3, 0, 20),
    uvs: floats('VEC2', 3, 12, 20),
    times: floats('SCALAR', 2, 60),
    moves: floats('VEC3', 2, 68),
  },
  images: { logo: { uri: dataUri(IMAGE) } },
  textures: { decal: { source: 'logo' } },
  techniques: { glass: { parameters: { transparency: { value: 0.25 } }, states: { enable: [3042] } } },
  materials: {
    printed: { extensions: { KHR_materials_common: { values: { diffuse: 'decal' } } } },
    tinted: { technique: 'glass', values: { diffuse: [1, 0.5, 0, 1] } },
  },
  meshes: { label: meshOf('printed'), pane: meshOf('tinted') },
  nodes: { window: { meshes: ['label', 'pane'] }, house: { children: ['window'], translation: [0, 5, 0] } },
  scenes: { street: { nodes: ['house'] } },
  scene: 'street',
  animations: {
    slide: {
      parameters: { TIME: 'times', translation: 'moves' },
      samplers: { only: { input: 'TIME', output: 'translation' } },
      channels: [{ sampler: 'only', target: { id: 'window', path: 'translation' } }],
    },
  },
};

function open(content, options = {}) {
  const { write, cacheDirectory } = scratchFolder();
  const bytes = Buffer.isBuffer(content) ? content : JSON.stringify({ ...MODEL, ...content });
  return importScene(write('old.gltf', bytes), { cacheDirectory, ...options });
}

test('a node shows all of its meshes, with their own strides and materials', async () => {
  const scene = await open({});
  expect([scene.instances.length, scene.warnings]).toEqual([2, []]);
  expect(scene.fileBounds).toEqual({ min: [0, 5, 0], max: [1, 6, 0] });
  expect(readMesh(scene.meshes[0]).uv0).toEqual([0, 0, 1, 0, 0, 1]);
  expect(readTexture(scene.textures[0]).texels[0]).toBe(200);
  const tinted = scene.materials.find(({ name }) => name === 'tinted');
  expect(tinted).toMatchObject({ alphaMode: 'blend', baseColor: [1, expect.closeTo(0.214, 3), 0], opacity: 0.25 });
});

test('an animation moves its node', async () => {
  expect((await open({}, { time: 1 })).fileBounds.min).toEqual([4, 5, 0]);
});

test('a binary file holds its data and its image', async () => {
  const view = (byteOffset, { length }) => ({ buffer: 'binary_glTF', byteOffset, byteLength: length });
  const json = JSON.stringify({
    ...MODEL,
    buffers: { ...MODEL.buffers, binary_glTF: { uri: 'data:,', byteLength: DATA.length + IMAGE.length } },
    bufferViews: { all: view(0, DATA), picture: view(DATA.length, IMAGE) },
    images: { logo: { uri: 'data:,', extensions: { KHR_binary_glTF: { bufferView: 'picture' } } } },
  });
  const words = new Uint32Array([1, 20 + json.length + DATA.length + IMAGE.length, json.length, 0]);
  const scene = await open(
    Buffer.concat([Buffer.from('glTF'), Buffer.from(words.buffer), Buffer.from(json), DATA, IMAGE]),
  );
  expect([scene.instances.length, readTexture(scene.textures[0]).texels[0], scene.warnings]).toEqual([2, 200, []]);
});

test('a skin is reported', async () => {
  const { warnings } = await open({ nodes: { ...MODEL.nodes, window: { meshes: ['pane'], skin: 'rig' } } });
  expect(warnings).toEqual(['Object "window": its glTF 1.0 skin is not applied.']);
});

test.each([
  [{ scenes: { street: { nodes: ['shed'] } } }, /the node "shed", and does not hold it/],
  [{ nodes: [] }, /not valid glTF at nodes/],
  [{ extensionsUsed: ['WEB3D_quantized_attributes'] }, /requires.*WEB3D_quantized_attributes/],
])('%j is refused', async (change, cause) => {
  await expect(open(change)).rejects.toThrow(cause);
});
