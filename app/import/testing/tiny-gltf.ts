import { dataUri } from './tiny-files';

type Values = Float32Array | Uint32Array | Uint16Array | Int16Array | Uint8Array | Int8Array;
type Json = Record<string, unknown>;

const COMPONENT_TYPES: Record<string, number> = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

function padded(bytes: Uint8Array, fill: number): Buffer {
  return Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
}

/** Writes glTF with no library, so that a test can also write it wrongly. */
export class TinyGltf {
  readonly accessors: Json[] = [];
  readonly bufferViews: Json[] = [];
  binary = Buffer.alloc(0);

  view(values: Values): number {
    this.bufferViews.push({ buffer: 0, byteOffset: this.binary.length, byteLength: values.byteLength });
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.binary = Buffer.concat([this.binary, padded(bytes, 0)]);
    return this.bufferViews.length - 1;
  }

  /** Plain numbers become floats. */
  accessor(type: keyof typeof SIZES, values: number[] | Values, more: Json = {}): number {
    const array = Array.isArray(values) ? Float32Array.from(values) : values;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    const count = array.length / SIZES[type];
    return this.accessors.push({ bufferView: this.view(array), componentType, type, count, ...more }) - 1;
  }

  /** A primitive: the square from -1 to 1 in the XY plane, facing +Z, with its image upright. */
  square(more: Json = {}, attributes: Json = {}): Json {
    return {
      attributes: {
        POSITION: this.accessor('VEC3', [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]),
        NORMAL: this.accessor('VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]),
        TEXCOORD_0: this.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0]),
        ...attributes,
      },
      indices: this.accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3)),
      ...more,
    };
  }

  /** An animation of one channel. `output` is an accessor. */
  animation(target: Json, times: number[], output: number, interpolation?: string): Json {
    const samplers = [{ input: this.accessor('SCALAR', times), output, interpolation }];
    return { channels: [{ sampler: 0, target }], samplers };
  }

  /** A .gltf file. Unless `json` says otherwise it has one node with one square, and its buffer is embedded. */
  text(json: Json = {}): string {
    return JSON.stringify(this.complete(json, true), null, 2);
  }

  glb(json: Json = {}): Buffer {
    const text = padded(Buffer.from(JSON.stringify(this.complete(json, false))), 0x20);
    const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
    const chunks = [words(text.length, 0x4e4f534a), text, words(this.binary.length, 0x004e4942), this.binary];
    return Buffer.concat([words(0x46546c67, 2, 28 + text.length + this.binary.length), ...chunks]);
  }

  private complete(json: Json, embedded: boolean): Json {
    const meshes = json.meshes ?? [{ primitives: [this.square(json.materials ? { material: 0 } : {})] }];
    return {
      asset: { version: '2.0' },
      nodes: [{ mesh: 0 }],
      meshes,
      accessors: this.accessors,
      bufferViews: this.bufferViews,
      buffers: [{ byteLength: this.binary.length, uri: embedded ? dataUri(this.binary) : undefined }],
      ...json,
    };
  }
}

/** The JSON that puts the image at `uri` on the square's base colour. */
export function texturedWith(uri: string): Json {
  return {
    images: [{ uri }],
    textures: [{ source: 0 }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  };
}
