import { Document, Format, NodeIO, VertexLayout, type Accessor, type GLTF } from '@gltf-transform/core';
import { BINARY_CHUNK, CHUNK_HEADER_BYTES, GLB_MAGIC, HEADER_BYTES, JSON_CHUNK } from '../import/gltf/glb-layout';
import { LIMITS } from '../import/limits';

const ACCESSOR_TYPES: GLTF.AccessorType[] = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'];

export type AccessorValues = Float32Array | Uint32Array | Uint16Array;

/** The binary chunk is built as one buffer, and the largest of those is well under the format's own 4 GB. */
export function checkFits(bytes: number): void {
  if (bytes <= LIMITS.bufferBytes) return;
  const gigabytes = (amount: number): string => `${(amount / 1e9).toFixed(1)} GB`;
  throw new Error(
    `The scene is too large for one GLB file: its meshes and images take at least ${gigabytes(bytes)}, ` +
      `and the limit is ${gigabytes(LIMITS.bufferBytes)}. Export fewer objects at a time.`,
  );
}

const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
const padding = (bytes: Uint8Array, value: number): Uint8Array => Buffer.alloc(-bytes.length & 3, value);

/**
 * glTF-Transform lays out the meshes and images. The rest is given as JSON, since the library drops values within 1e-5
 * of their defaults, and its nodes are too heavy for a million objects.
 */
export class GlbFile {
  readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private bytes = 0;
  private images = 0;

  /** `size` is the numbers in an element. */
  addAccessor(values: AccessorValues, size: number): Accessor {
    checkFits((this.bytes += values.byteLength));
    return this.document
      .createAccessor('', this.buffer)
      .setType(ACCESSOR_TYPES[size - 1])
      .setArray(values);
  }

  /** Returns the image's index. */
  addPng(name: string, png: Uint8Array): number {
    checkFits((this.bytes += png.length));
    this.document.createTexture(name).setMimeType('image/png').setImage(png);
    return this.images++;
  }

  /** The file's bytes. An empty list in `rest` is left out, as glTF demands. */
  async pieces(rest: Record<string, unknown>): Promise<Uint8Array[]> {
    const io = new NodeIO().setVertexLayout(VertexLayout.SEPARATE);
    const { json, resources } = await io.writeJSON(this.document, { format: Format.GLB });
    const filled = Object.entries(rest).filter(([, value]) => !Array.isArray(value) || value.length > 0);
    const text = Buffer.from(JSON.stringify({ ...json, ...Object.fromEntries(filled) }));
    const [binary] = Object.values(resources);
    const [textPadding, binaryPadding] = [padding(text, 0x20), padding(binary, 0)];
    const [textBytes, binaryBytes] = [text.length + textPadding.length, binary.length + binaryPadding.length];
    return [
      words(GLB_MAGIC, 2, HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + textBytes + binaryBytes),
      ...[words(textBytes, JSON_CHUNK), text, textPadding],
      ...[words(binaryBytes, BINARY_CHUNK), binary, binaryPadding],
    ];
  }
}
