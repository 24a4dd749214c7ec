// Builds small scenes in the cache, exports them, and opens and renders the result.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { GLTF } from '@gltf-transform/core';
import { expect } from 'vitest';
import { IDENTITY } from '../../document/affine';
import type { Material, TextureSlot } from '../../document/material';
import type { Instance } from '../../document/scene';
import { importScene } from '../../import';
import { meshFile, textureFile, type MeshData } from '../../import/cache-layout';
import { DEFAULT_FACTORS, NO_TRANSFORM } from '../../import/material/material-request';
import { scratchFolder } from '../../import/testing/tiny-files';
import { mipLevels } from '../../import/texture/mip-levels';
import { writeGlb, type ExportedScene } from '../write-glb';

interface Validator {
  validateBytes(bytes: Uint8Array): Promise<{ issues: { messages: { severity: number }[] } }>;
}

const validator = createRequire(import.meta.url)('gltf-validator') as Validator;
const WARNING = 1;

const bytesOf = (pieces: NodeJS.ArrayBufferView[]): Buffer =>
  Buffer.concat(pieces.map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength)));

/** Two metres wide, facing +Z. */
export const SQUARE = {
  positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0],
  indices: [0, 1, 2, 0, 2, 3],
  normals: [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1],
  uv0: [0, 1, 1, 1, 1, 0, 0, 0],
};

export class TinyScene {
  readonly scene: ExportedScene = {
    meshes: [],
    textures: [],
    materials: [],
    instances: [],
    cameras: [],
    origin: [0, 0, 0],
  };
  readonly scratch = scratchFolder();
  readonly path = join(this.scratch.folder, 'scene.glb');

  /** Lists other than positions, indices and slots are attributes. */
  mesh({
    positions,
    indices,
    slots = Array<number>(indices.length / 3).fill(0),
    ...rest
  }: Record<string, number[]> = SQUARE) {
    const mesh: MeshData = {
      positions: Float32Array.from(positions),
      indices: Uint32Array.from(indices),
      materialSlots: Uint16Array.from(slots),
      slotCount: Math.max(...slots) + 1,
      attributes: Object.fromEntries(Object.entries(rest).map(([name, values]) => [name, Float32Array.from(values)])),
    };
    const id = `mesh${this.scene.meshes.length}`;
    this.scene.meshes.push({ id, file: this.scratch.write(id, bytesOf(meshFile(mesh))) });
    return id;
  }

  /** A new texture of smooth waves, whose channels all differ, and differ from those of the others. */
  slot(changes: Partial<TextureSlot> = {}, size = 4): TextureSlot {
    const { colorSpace = 'linear' } = changes;
    const seed = this.scene.textures.length;
    const texels = new Uint8Array(size * size * 4).map((_, at) => {
      const [channel, x, y] = [at % 4, (at >> 2) % size, Math.floor(at / 4 / size)];
      const wave = (turns: number): number => Math.sin((2 * Math.PI * turns) / size + 1.7 * channel + 2.3 * seed);
      const share = 0.5 + 0.3 * wave(x + 0.7) + 0.2 * wave(x - y);
      // Blue is high, so that it can serve as a normal map.
      return channel === 2 ? 170 + 85 * share : 30 + 200 * share;
    });
    const levels = mipLevels({ width: size, height: size, texels }, { colorSpace, alphaIsCoverage: false });
    const texture = `texture${seed}`;
    this.scene.textures.push({ id: texture, file: this.scratch.write(texture, bytesOf(textureFile(levels))) });
    const mapping = { uvSet: 0, transform: NO_TRANSFORM, wrapU: 'repeat', wrapV: 'repeat', nearest: false } as const;
    return { texture, colorSpace, channel: 0, invert: false, ...mapping, ...changes };
  }

  material(changes: Partial<Material> = {}): string {
    const id = `material${this.scene.materials.length}`;
    this.scene.materials.push({ id, name: id, ...DEFAULT_FACTORS, textures: {}, ...changes });
    return id;
  }

  place(changes: Partial<Instance> = {}): void {
    const { id = `object${this.scene.instances.length}`, mesh = this.mesh(), materials = [this.material()] } = changes;
    this.scene.instances.push({ id, mesh, materials, transform: changes.transform ?? IDENTITY });
  }

  /** Fails on any error or warning of the Khronos validator. */
  async export() {
    const { warnings } = await writeGlb(this.path, this.scene);
    const bytes = readFileSync(this.path);
    const { issues } = await validator.validateBytes(new Uint8Array(bytes));
    expect(issues.messages.filter(({ severity }) => severity <= WARNING)).toEqual([]);
    const json = JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12))) as GLTF.IGLTF;
    const open = (path: string) => importScene(path, { cacheDirectory: this.scratch.cacheDirectory });
    /** Opens the file with some of its JSON replaced by text of the same length. */
    const openWith = (from: string, to: string) =>
      open(
        this.scratch.write(
          `${crypto.randomUUID()}.glb`,
          Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1'),
        ),
      );
    return {
      ...{ warnings, json, openWith },
      reopened: await open(this.path),
      asOthersSeeIt: () => openWith('"tessera"', '"unknown"'),
    };
  }
}
