import { TinyGltf } from '../../import/testing/tiny-gltf';
import { workspace } from './workspace';

/** In one second, a bar makes a quarter turn, a square is pulled out of shape, and the camera moves aside. */
export function filmedWorkspace() {
  const gltf = new TinyGltf();
  const targets = [{ POSITION: gltf.accessor('VEC3', [0, 0, 0, 3, 0, 0, 3, 2, 0, 0, 0, 0]) }];
  const moves = (
    [
      ['rotation', 'VEC4', [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2]],
      ['weights', 'SCALAR', [0, 1]],
      ['translation', 'VEC3', [0, 0, 4, 0, 1, 4]],
    ] as const
  ).map(([path, type, values], node) => gltf.animation({ node, path }, [0, 1], gltf.accessor(type, [...values])));
  const place = workspace();
  const json = {
    meshes: [{ primitives: [gltf.square()] }, { primitives: [gltf.square({ targets })] }],
    cameras: [{ type: 'perspective', perspective: { yfov: 1.2, znear: 0.1 } }],
    nodes: [
      { mesh: 0, translation: [-1.3, 0.5, 0], scale: [1.3, 0.3, 1] },
      { mesh: 1, translation: [0.6, -0.5, 0], scale: [0.4, 0.4, 1] },
      { camera: 0 },
    ],
    animations: [
      {
        channels: moves.map(({ channels }, sampler) => ({ ...(channels as object[])[0], sampler })),
        samplers: moves.flatMap(({ samplers }) => samplers),
      },
    ],
  };
  place.write('model.gltf', gltf.text(json));
  return place;
}
