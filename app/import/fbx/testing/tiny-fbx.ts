// Builds the small scenes that the tests import.
import { importScene, type ImportOptions } from '../..';
import { transformPoint } from '../../../document/affine';
import type { Scene } from '../../../document/scene';
import type { Vec3 } from '../../../document/vector';
import { readMesh, scratchFolder } from '../../testing/tiny-files';
import type { TinyRecord, TinyValue } from './encode-fbx';

type Settings = Record<string, TinyValue | number[]>;

const TICKS_PER_SECOND = 46_186_158_000;
export const ticks = (seconds: number): bigint => BigInt(seconds * TICKS_PER_SECOND);

export const doubles = (name: string, values: ArrayLike<number>): TinyRecord => [name, [Float64Array.from(values)]];
export const ints = (name: string, values: ArrayLike<number>): TinyRecord => [name, [Int32Array.from(values)]];

export function properties(settings: Settings): TinyRecord {
  const rows = Object.entries(settings).map(([name, value]): TinyRecord => [
    'P',
    [name, '', '', '', ...[value].flat()],
  ]);
  return ['Properties70', [], rows];
}

export function layer(name: string, mapping: string, reference: string, ...records: TinyRecord[]): TinyRecord {
  const modes: TinyRecord[] = [
    ['MappingInformationType', [mapping]],
    ['ReferenceInformationType', [reference]],
  ];
  return [`LayerElement${name}`, [0], [...modes, ...records]];
}

export const TRIANGLE = [doubles('Vertices', [0, 0, 0, 1, 0, 0, 0, 1, 0]), ints('PolygonVertexIndex', [0, 1, ~2])];

export class TinyFbx {
  creator = 'test';
  settings: Settings = { UpAxis: 1, UnitScaleFactor: 100 };
  templates: Record<string, Settings> = {};
  private readonly objects: TinyRecord[] = [];
  private readonly connections: TinyRecord[] = [];

  /** The ids differ only in bits that a double lacks. */
  add(kind: string, name: string, type: string, settings: Settings = {}, records: TinyRecord[] = []): bigint {
    const id = 2n ** 62n + BigInt(this.objects.length);
    this.objects.push([kind, [id, { kind, name }, type], [properties(settings), ...records]]);
    return id;
  }

  link(object: bigint, owner: bigint, property?: string): bigint {
    this.connections.push(['C', property ? ['OP', object, owner, property] : ['OO', object, owner]]);
    return object;
  }

  node(name: string, settings: Settings = {}, parent = 0n, type = 'Null'): bigint {
    return this.link(this.add('Model', name, type, settings), parent);
  }

  mesh(name: string, settings: Settings = {}, records = TRIANGLE, parent = 0n): { model: bigint; geometry: bigint } {
    const model = this.node(name, settings, parent, 'Mesh');
    return { model, geometry: this.link(this.add('Geometry', '', 'Mesh', {}, records), model) };
  }

  /** Gives the stack's layers. */
  stack(name: string, seconds: number, layers: Settings[] = [{}]): bigint[] {
    const stack = this.add('AnimationStack', name, '', { LocalStop: ticks(seconds) });
    return layers.map((settings) => this.link(this.add('AnimationLayer', '', '', settings), stack));
  }

  /** Keys at 0, 1, 2... seconds, for X or the only channel. */
  animate(layerId: bigint, target: bigint, property: string, values: number[], records: TinyRecord[] = []): void {
    const channel = property.startsWith('Lcl') ? 'd|X' : `d|${property}`;
    const node = this.link(this.link(this.add('AnimationCurveNode', '', ''), layerId), target, property);
    const times: TinyRecord = ['KeyTime', [BigInt64Array.from(values.map((_, second) => ticks(second)))]];
    this.link(
      this.add('AnimationCurve', '', '', {}, [times, doubles('KeyValueFloat', values), ...records]),
      node,
      channel,
    );
  }

  records(): TinyRecord[] {
    const header: TinyRecord[] = [
      ['FBXVersion', [7400]],
      ['Creator', [this.creator]],
    ];
    const definitions = Object.entries(this.templates).map(([kind, settings]): TinyRecord => [
      'ObjectType',
      [kind],
      [['PropertyTemplate', [''], [properties(settings)]]],
    ]);
    return [
      ['FBXHeaderExtension', [], header],
      ['GlobalSettings', [], [properties(this.settings)]],
      ['Definitions', [], definitions],
      ['Objects', [], this.objects],
      ['Connections', [], this.connections],
    ];
  }
}

export function importFbx(
  content: Uint8Array | string,
  options: Partial<ImportOptions> = {},
  sideFiles: Record<string, Buffer> = {},
): Promise<Scene> {
  const { write, cacheDirectory } = scratchFolder();
  for (const [name, bytes] of Object.entries(sideFiles)) write(name, bytes);
  return importScene(write('model.fbx', content), { ...options, cacheDirectory });
}

export const rounded = (values: number[]): number[] => values.map((value) => Math.round(value * 1e4) / 1e4 + 0);

/** An instance's triangles corner by corner, with the positions in scene space before recentring. */
export function cornersOf(scene: Scene, index = 0) {
  const instance = scene.instances[index];
  const mesh = readMesh(scene.meshes.filter(({ id }) => id === instance.mesh)[0]);
  const items = (values: number[] | null, size: number): number[][] =>
    values ? mesh.indices.map((vertex) => values.slice(vertex * size, (vertex + 1) * size)) : [];
  const place = (point: number[]) =>
    transformPoint(instance.transform, point as Vec3).map((x, k) => x + scene.origin[k]);
  return {
    positions: items(mesh.positions, 3).map(place).map(rounded),
    normals: items(mesh.normals, 3).map(rounded),
    uv0: items(mesh.uv0, 2).map(rounded),
    uv1: items(mesh.uv1, 2).map(rounded),
    colors: items(mesh.colors, 4).map(rounded),
    materials: mesh.slots.map((slot) => instance.materials[slot]),
  };
}
