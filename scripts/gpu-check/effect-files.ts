// One small scene with every effect at once, as files that the command line reads. Metres, with Y up.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Accessor, Document, GLTF, Node } from '@gltf-transform/core';
import { BoxGeometry, type BufferGeometry, SphereGeometry, TorusKnotGeometry, Vector3 } from 'three';
import { FUR_SEGMENTS, growFur } from '../../app/cli/bench/effects/fur';
import { makeScanMesh } from '../../app/cli/bench/scan-mesh';
import type { Affine, Vec3 } from '../../app/document/vector';
import { hairFile } from '../../app/import/testing/tiny-hair';
import { tinyVdb } from '../../app/import/volume/tiny-vdb';
import { createSurface, type Surface } from '../assets/gallery/surfaces';
import { Model } from '../assets/showcase/model';

const STRANDS = 4000;
const FUR = { centre: [-0.75, 0.25, 0.3], size: 0.25, width: 0.003 };
const FIRE_SIDE = 28;
const FIRE_PLACE: Affine = [0.04, 0, 0, -0.5, 0, 0.04, 0, 0.02, 0, 0, 0.04, -1];

function floatsIn(document: Document, type: GLTF.AccessorType, values: ArrayLike<number>): Accessor {
  const [buffer] = document.getRoot().listBuffers();
  return document.createAccessor().setBuffer(buffer).setType(type).setArray(Float32Array.from(values));
}

/** A clip of one second, in which a morphing knot turns and the camera slides. */
function animate(document: Document, knot: Node, camera: Node): void {
  const mesh = knot.getMesh()!;
  const [primitive] = mesh.listPrimitives();
  const positions = primitive.getAttribute('POSITION')!.getArray() as Float32Array;
  const ripple = positions.map((_, at) => (at % 3 === 1 ? Math.sin(12 * positions[at - 1]) / 8 : 0));
  primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', floatsIn(document, 'VEC3', ripple)));
  mesh.setWeights([0]);

  const animation = document.createAnimation();
  const times = floatsIn(document, 'SCALAR', [0, 1]);
  const move = (node: Node, path: GLTF.AnimationChannelTargetPath, type: GLTF.AccessorType, keys: number[]): void => {
    const sampler = document
      .createAnimationSampler()
      .setInput(times)
      .setOutput(floatsIn(document, type, keys));
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel);
  };
  const [x, y, z] = camera.getTranslation();
  move(knot, 'weights', 'SCALAR', [-1, 1]);
  move(knot, 'rotation', 'VEC4', [0, 0, 0, 1, 0, Math.sin(0.4), 0, Math.cos(0.4)]);
  move(camera, 'translation', 'VEC3', [x - 0.02, y, z, x + 0.02, y, z]);
}

function solids(): Promise<Uint8Array> {
  const model = new Model();
  const { document } = model;
  const add = (name: string, geometry: BufferGeometry, surface: Surface, at: Vec3): void =>
    model.add(name, geometry, createSurface(document, name, surface), new Vector3(...at));
  add('Floor', new BoxGeometry(3, 0.1, 2.4), { color: '#909090', roughness: 0.6 }, [0, -0.05, 0]);
  add('Knot', new TorusKnotGeometry(0.2, 0.06, 128, 16), { color: '#2060c0', roughness: 0.3 }, [0.85, 0.5, 0]);
  add('Candle', new SphereGeometry(0.22, 48, 24), {}, [-0.1, 0.23, 0.55]);
  // It reaches into the fire.
  add('Glass', new SphereGeometry(0.25, 48, 24), { solid: { ior: 1.5, tint: '#c0ffd0' } }, [0.25, 0.4, 0.1]);
  model.addCamera(new Vector3(0, 1.2, 2.4), new Vector3(0, 0.38, 0), 32);
  const nodeNamed = (name: string): Node =>
    document
      .getRoot()
      .listNodes()
      .find((node) => node.getName() === name)!;
  animate(document, nodeNamed('Knot'), nodeNamed('Camera'));
  return model.toGlb();
}

function fur(): Buffer {
  const points = growFur(makeScanMesh(STRANDS / 10), STRANDS, 4);
  const placed = (vertex: number, axis: number): number => FUR.centre[axis] + FUR.size * points[4 * vertex + axis];
  const strands = Array.from({ length: STRANDS }, (_, strand) => {
    const vertices = Array.from({ length: FUR_SEGMENTS + 1 }, (_, joint) => strand * (FUR_SEGMENTS + 1) + joint);
    // The format has Z up.
    return vertices.flatMap((vertex) => [placed(vertex, 0), -placed(vertex, 2), placed(vertex, 1)]);
  });
  return hairFile({ strands, defaults: [FUR.width, 0, 1, 1, 1] });
}

/** A ball of mottled smoke that is hottest in the middle. */
function fire(): Buffer {
  const heat = Array.from({ length: FIRE_SIDE ** 3 }, (_, index) => {
    const at = [0, 1, 2].map((axis) => Math.floor(index / FIRE_SIDE ** axis) % FIRE_SIDE) as Vec3;
    return { at, value: 1 - Math.hypot(...at.map((step) => (2 * step + 1) / FIRE_SIDE - 1)) };
  }).filter(({ value }) => value > 0);
  const density = heat.map(({ at }) => ({ at, value: 3 + 3 * Math.sin(at[0]) * Math.sin(at[1] + at[2] / 2) }));
  const shared = { transform: FIRE_PLACE, metadata: { creator: 'Houdini' } };
  return tinyVdb([
    { name: 'density', values: density, ...shared },
    { name: 'temperature', values: heat, ...shared },
  ]);
}

/** Returns the files and flags that `render` takes for it. */
export async function writeEffectsShot(folder: string): Promise<string[]> {
  const write = (name: string, content: Uint8Array): string => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return [
    ...[write('effects.glb', await solids()), '--add', write('fur.hair', fur()), '--add', write('fire.vdb', fire())],
    ...'--camera 0 --time 0.5 --shutter 0.5 --fps 2 --fog 0.15 --light point:at=-1,1.5,1:intensity=3'.split(' '),
    ...'--material wax:name=Candle:subsurface-scale=0.05 --material blond-hair'.split(' '),
  ];
}
