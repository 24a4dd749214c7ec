// Small models and lights, made for each test.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRLightsPunctual, KHRMaterialsVariants } from '@gltf-transform/extensions';
import { PNG } from 'pngjs';
import { SphereGeometry } from 'three';

export const RED = [0.8, 0.02, 0.02];
export const GREEN = [0.02, 0.8, 0.02];
export const BLUE = [0.02, 0.02, 0.8];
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
  await new NodeIO().registerExtensions([KHRLightsPunctual, KHRMaterialsVariants]).write(path, document);
  return path;
}

/** Makes its folders too. */
export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** A square PNG of one colour. */
export function pngOf(linearRgb, side = 2) {
  const image = new PNG({ width: side, height: side });
  image.data.fill(Buffer.from([...linearRgb.map((value) => 255 * value ** (1 / 2.2)), 255]));
  return PNG.sync.write(image, { filterType: 0, deflateLevel: 1 });
}

/** An OBJ of a box that stands on the origin, in the material "paint" of `library`. */
export function boxObj(library, [width, height, depth] = [1, 1, 1]) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (bits) => `v ${(bits & 1) * width} ${((bits >> 1) & 1) * height} ${(bits >> 2) * depth}`,
  );
  const faces = ['1342', '5687', '1265', '3784', '1573', '2486'].map(
    (face) => `f ${[...face].map((corner) => `${corner}/1`).join(' ')}`,
  );
  return [`mtllib ${library}`, ...corners, 'vt 0.5 0.5', 'usemtl paint', ...faces].join('\n');
}

/** An MTL whose "paint" is a colour, or the image at a path. */
export function paintMtl(paint) {
  return `newmtl paint\n${Array.isArray(paint) ? `Kd ${paint.join(' ')}` : `Kd 0.8 0.8 0.8\nmap_Kd ${paint}`}\n`;
}

/** A Radiance file of one colour all round. */
export function writeSky(path, linearRgb) {
  const exponent = Math.floor(Math.log2(Math.max(...linearRgb))) + 1;
  const pixel = [...linearRgb.map((value) => Math.floor(value * 2 ** (8 - exponent))), exponent + 128];
  const header = Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n');
  writeFileSync(path, Buffer.concat([header, Buffer.from(Array(8).fill(pixel).flat())]));
  return path;
}

/** Balls by name, each with a material of that name and no UVs, under one node. */
export async function writeBalls(path, balls) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const { attributes, index } = new SphereGeometry(1, 16, 16);
  const [positions, indices] = [accessor('VEC3', attributes.position.array), accessor('SCALAR', index.array)];
  const top = document.createNode('set');
  for (const [name, { color, center }] of Object.entries(balls)) {
    const material = document
      .createMaterial(name)
      .setBaseColorFactor([...color, 1])
      .setMetallicFactor(0);
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', positions)
      .setIndices(indices)
      .setMaterial(material);
    top.addChild(
      document.createNode(name).setMesh(document.createMesh().addPrimitive(primitive)).setTranslation(center),
    );
  }
  document.getRoot().setDefaultScene(document.createScene().addChild(top));
  await new NodeIO().write(path, document);
  return path;
}

/** One small triangle, under that many named nodes in groups of a thousand. */
export function writeCrowd(path, count) {
  const corners = Buffer.from(new Float32Array([0, 0, 0, 0.9, 0, 0, 0, 0.9, 0]).buffer);
  const side = Math.ceil(Math.sqrt(count));
  const leaves = Array.from({ length: count }, (_, at) => ({
    name: `leaf ${at}`,
    mesh: 0,
    translation: [at % side, Math.floor(at / side), 0],
  }));
  const groups = Array.from({ length: count / 1000 }, (_, group) => ({
    name: `bough ${group}`,
    children: Array.from({ length: 1000 }, (_, at) => 1000 * group + at),
  }));
  const gltf = {
    ...{
      asset: { version: '2.0' },
      nodes: [...leaves, ...groups],
      scenes: [{ nodes: groups.map((_, at) => count + at) }],
    },
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [...GREEN, 1], metallicFactor: 0 } }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [0.9, 0.9, 0] }],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [
      { byteLength: corners.length, uri: `data:application/octet-stream;base64,${corners.toString('base64')}` },
    ],
  };
  return write(path, JSON.stringify(gltf));
}

/** A PLY of points spread evenly over a unit sphere, in one colour of sRGB bytes and with no normals. */
export function writeBallCloud(path, bytes, count = 2000) {
  const rows = Array.from({ length: count }, (_, at) => {
    const y = (2 * at + 1) / count - 1;
    const [radius, angle] = [Math.sqrt(1 - y * y), at * Math.PI * (3 - Math.sqrt(5))];
    return [radius * Math.cos(angle), y, radius * Math.sin(angle), ...bytes].join(' ');
  });
  const properties = ['float x', 'float y', 'float z', 'uchar red', 'uchar green', 'uchar blue'];
  const header = ['ply', 'format ascii 1.0', `element vertex ${count}`, ...properties.map((one) => `property ${one}`)];
  return write(path, [...header, 'end_header', ...rows, ''].join('\n'));
}
