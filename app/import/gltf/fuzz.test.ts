import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3d';
import { MeshoptEncoder } from 'meshoptimizer';
import { test } from 'vitest';
import { importScene } from '..';
import { fuzz, fuzzImport } from '../testing/fuzz';
import { scratchFolder } from '../testing/tiny-files';
import { TinyGltf } from '../testing/tiny-gltf';

/** A little of everything that has data to read. */
function sample(g) {
  const sparse = {
    count: 1,
    indices: { bufferView: g.view(Uint8Array.of(2)), componentType: 5121 },
    values: { bufferView: g.view(Float32Array.of(0, 5, 0)) },
  };
  const targets = [{ POSITION: g.accessor('VEC3', new Array(12).fill(0), { sparse }) }];
  const skinning = {
    JOINTS_0: g.accessor('VEC4', new Uint8Array(16)),
    WEIGHTS_0: g.accessor('VEC4', new Uint8Array(16).fill(64), { normalized: true }),
  };
  g.bufferViews.at(-1).byteStride = 4;
  const EXT_mesh_gpu_instancing = { attributes: { SCALE: g.accessor('VEC3', [1, 1, 1, 2, 2, 2]) } };
  const KHR_materials_volume = { thicknessFactor: 1, attenuationDistance: 2, attenuationColor: [1, 0.5, 0] };
  return {
    materials: [{ alphaMode: 'MASK', emissiveFactor: [1, 0, 0], extensions: { KHR_materials_volume } }],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 20, spot: { outerConeAngle: 1 } }] } },
    meshes: [{ weights: [0.5], primitives: [g.square({ targets, material: 0, mode: 5 }, skinning)] }],
    skins: [{ joints: [1], inverseBindMatrices: g.accessor('MAT4', [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]) }],
    cameras: [{ type: 'perspective', perspective: { yfov: 1 } }],
    nodes: [
      { mesh: 0, skin: 0, children: [1, 2] },
      { camera: 0, extensions: { KHR_lights_punctual: { light: 0 } } },
      { mesh: 0, extensions: { EXT_mesh_gpu_instancing } },
    ],
    scenes: [{ nodes: [0] }],
    animations: [g.animation({ node: 1, path: 'scale' }, [0, 1], g.accessor('VEC3', [1, 1, 1, 2, 2, 2]))],
  };
}

test('a damaged GLB opens or is refused', async () => {
  const gltf = new TinyGltf();
  await fuzzImport('model.glb', gltf.glb(sample(gltf)));
});

test('damaged lines open or are refused', async () => {
  const g = new TinyGltf();
  const more = { _RADIUS: g.accessor('SCALAR', [1, 2, 0, 1]), COLOR_0: g.accessor('VEC4', new Array(16).fill(0.5)) };
  const primitives = [g.square({ mode: 1 }), g.square({ mode: 2 }, more), g.square({ mode: 3, indices: undefined })];
  await fuzzImport('model.glb', g.glb({ meshes: [{ primitives }] }));
});

test('damaged JSON is posed or is refused', async () => {
  const gltf = new TinyGltf();
  const compact = JSON.stringify(JSON.parse(gltf.text(sample(gltf))));
  const { write, cacheDirectory } = scratchFolder();
  let round = 0;
  await fuzz(compact, (bytes) => importScene(write(`${round++}.gltf`, bytes), { cacheDirectory, time: 0.5 }));
});

test.each([
  ['Draco', KHRDracoMeshCompression],
  ['meshopt', EXTMeshoptCompression],
])('a damaged %s file opens or is refused', async (_, extension) => {
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions([extension]).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const document = await io.readBinary(new Uint8Array(new TinyGltf().glb()));
  document.createExtension(extension).setRequired(true);
  await fuzzImport('model.glb', await io.writeBinary(document));
});
