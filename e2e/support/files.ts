// Small models and lights, made for each test.
import { writeFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import { SphereGeometry } from 'three';

export const RED = [0.8, 0.02, 0.02];
export const GREEN = [0.02, 0.8, 0.02];
export const WHITE = [0.8, 0.8, 0.8];

/** A matte ball of 2 * segments * (segments - 1) triangles. A .gltf gets a .bin beside it. */
export async function writeBall(
  path,
  { color = RED, radius = 1, center = [0, 0, 0], segments = 16, edit = null } = {},
) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const { attributes, index } = new SphereGeometry(radius, segments, segments);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
    .setAttribute('TEXCOORD_0', accessor('VEC2', attributes.uv.array))
    .setIndices(accessor('SCALAR', index.array))
    .setMaterial(
      document
        .createMaterial()
        .setBaseColorFactor([...color, 1])
        .setMetallicFactor(0),
    );
  const node = document
    .createNode('ball')
    .setMesh(document.createMesh().addPrimitive(primitive))
    .setTranslation(center);
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  edit?.(document);
  await new NodeIO().write(path, document);
  return path;
}

/** A Radiance file of one colour all round. */
export function writeSky(path, linearRgb) {
  const exponent = Math.floor(Math.log2(Math.max(...linearRgb))) + 1;
  const pixel = [...linearRgb.map((value) => Math.floor(value * 2 ** (8 - exponent))), exponent + 128];
  const header = Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n');
  writeFileSync(path, Buffer.concat([header, Buffer.from(Array(8).fill(pixel).flat())]));
  return path;
}
