import { basename, dirname, isAbsolute, join } from 'node:path';
import { unescape } from 'node:querystring';
import { reasonOf } from '../import-error';
import type { FileTree } from '../source-files';
import { quote } from '../warnings';
import { cutShort } from './container';
import { storedRange } from './data-ranges';
import type { Gltf } from './schema';

const DATA_URI = /^data:[^,]*;base64,/i;
/** A scheme other than file, or a host with no scheme. One letter before the colon is a Windows drive. */
const REMOTE_URI = /^((?!file:)[a-z][a-z0-9+.-]+:|[/\\]{2})/i;

/** How messages name a buffer or an image. */
export function resourceName({ uri, name }: { uri?: string; name?: unknown }, index: number): string {
  if (uri !== undefined && !DATA_URI.test(uri)) return quote(unescape(uri));
  return typeof name === 'string' && name ? quote(name) : String(index);
}

/** The buffers and images that a glTF file refers to. Nothing is ever fetched from a network. */
export class Resources {
  private buffers: (Uint8Array | null)[] = [];

  constructor(
    private readonly gltf: Gltf,
    private readonly modelPath: string,
    private readonly files: FileTree,
  ) {}

  /** Null stands for a buffer that nothing reads, such as the fallback of compressed views. */
  async loadBuffers(glbBuffer: Uint8Array | null): Promise<(Uint8Array | null)[]> {
    const used = new Set(this.gltf.bufferViews.map((view) => storedRange(view).buffer));
    this.buffers = [];
    for (const [index, buffer] of this.gltf.buffers.entries()) {
      try {
        this.buffers.push(used.has(index) ? await this.readBuffer(buffer, index === 0 ? glbBuffer : null) : null);
      } catch (cause) {
        throw new Error(`buffer ${resourceName(buffer, index)} cannot be read: ${reasonOf(cause)}`, { cause });
      }
    }
    return this.buffers;
  }

  /** The encoded bytes of an image. The buffers must be loaded. */
  async image(index: number): Promise<Uint8Array> {
    const { uri, bufferView } = this.gltf.images[index];
    if (uri !== undefined) return this.readUri(uri);
    const view = bufferView === undefined ? undefined : this.gltf.bufferViews[bufferView];
    const buffer = view && this.buffers[view.buffer];
    if (!view || !buffer) throw new Error('the model holds no data for it');
    return buffer.subarray(view.byteOffset, view.byteOffset + view.byteLength);
  }

  private async readBuffer({ uri, byteLength }: Gltf['buffers'][number], own: Uint8Array | null): Promise<Uint8Array> {
    const bytes = uri ? await this.readUri(uri) : own;
    if (!bytes) throw new Error('the model holds no data for it');
    if (bytes.length < byteLength) throw cutShort('the model', byteLength, bytes.length);
    return bytes;
  }

  private async readUri(uri: string): Promise<Uint8Array> {
    if (DATA_URI.test(uri)) return Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');
    if (REMOTE_URI.test(uri)) throw new Error('it is an address, and only local files are read');
    for (const candidate of this.candidatePaths(uri)) {
      const found = await this.files.find(candidate);
      if (found !== null) return this.files.read(found);
    }
    throw new Error('the file is missing');
  }

  /** The path that the spec means first; then with its percent signs as written; then the bare name, by the model. */
  private candidatePaths(uri: string): Set<string> {
    const folder = dirname(this.modelPath);
    const paths = [unescape(uri), uri].map((path) => path.replaceAll('\\', '/').replace(/^file:(\/\/)?/i, ''));
    return new Set([
      ...paths.map((path) => (isAbsolute(path) ? path : join(folder, path))),
      ...paths.map((path) => join(folder, basename(path))),
    ]);
  }
}
