import { Primitive, type Accessor, type Material as MaterialPlace, type Mesh } from '@gltf-transform/core';
import { IDENTITY } from '../../document/affine';
import { boundsSize } from '../../document/bounds';
import type { Material } from '../../document/material';
import type { CloudInfo, PointColoring } from '../../document/points';
import type { Instance, MeshFile, StrandInfo } from '../../document/scene';
import { length } from '../../document/vector-math';
import { readMesh, readMeshCounts } from '../../import/cache-reader';
import { boundsOfPoints } from '../../import/mesh/placed-bounds';
import { getOrMake } from '../get-or-make';
import type { AccessorValues, GlbFile } from '../glb-file';
import { axesOf } from '../scene/decompose';
import { nameOf, stepsOf } from '../scene/name-paths';
import { leastCloudBytes, readCloudParts, type CloudPart } from './cloud-parts';
import { withUnitNormals } from './normals';
import { needsOf, primitiveData, sharedNeeds, withUnitColors, type Needs, type PrimitiveData } from './primitive-data';
import { leastStrandBytes, lineData, readStrandLines } from './strand-lines';
import { partsBySlot } from './vertices';

/** The index 65,535 is reserved. */
const MOST_SHORT_VERTICES = 65_535;
/** A copy whose scale differs by more than this share shows that its projection was made for another. */
const VISIBLE_STRETCH = 0.1;

export interface MeshUse {
  file: MeshFile;
  instances: Instance[];
}

export interface UsedMaterial {
  material: Material;
  /** About how thick its first mesh is, in the mesh's space. */
  thickness: number;
}

export function usesOfMeshes(instances: Instance[], meshOf: (id: string) => MeshFile): MeshUse[] {
  const uses = new Map<string, MeshUse>();
  for (const instance of instances) {
    getOrMake(uses, instance.mesh, () => ({ file: meshOf(instance.mesh), instances: [] })).instances.push(instance);
  }
  return [...uses.values()];
}

/** What a mesh will take, from its header alone. Tangents and colours do not count, since they may be left out. */
export function leastBytes(file: MeshFile): number {
  if (file.cloud) return leastCloudBytes(file.cloud);
  if (file.strands) return leastStrandBytes(file.strands);
  const { vertices, triangles, attributes } = readMeshCounts(file);
  const floats =
    3 + (attributes.includes('normals') ? 3 : 0) + 2 * attributes.filter((name) => name.startsWith('uv')).length;
  return vertices * floats * 4 + triangles * 3 * (vertices > MOST_SHORT_VERTICES ? 4 : 2);
}

function thicknessOf(positions: ArrayLike<number>): number {
  const sides = boundsSize(boundsOfPoints(positions, IDENTITY)).filter((side) => side > 0);
  return sides.length > 0 ? Math.min(...sides) : 1;
}

function differInScale(a: Instance, b: Instance): boolean {
  const [first, second] = [a, b].map(({ transform }) => axesOf(transform).map(length));
  return first.some((size, axis) => Math.abs(second[axis] - size) > VISIBLE_STRETCH * size);
}

const keyOf = ({ mesh, materials }: Instance): string => JSON.stringify([mesh, materials]);

/** In glTF a mesh has its materials. So there is one for each set of those, and they share their accessors. */
export class MeshWriter {
  private readonly indices = new Map<string, number>();
  private readonly materials = new Map<string, UsedMaterial & { place: MaterialPlace }>();
  private readonly accessors = new Map<AccessorValues, Accessor>();

  constructor(
    private readonly file: GlbFile,
    private readonly materialOf: (id: string) => Material,
    private readonly warnings: Set<string>,
    private readonly pointColoring: PointColoring = 'file',
  ) {}

  add(use: MeshUse): void {
    if (use.file.cloud) this.addCloud(use, use.file.cloud);
    else if (use.file.strands) this.addStrands(use, use.file.strands);
    else this.addTriangles(use);
    this.accessors.clear();
  }

  private addTriangles({ file, instances }: MeshUse): void {
    const onClamped = (): void => void this.warnings.add('Vertex colours brighter than white are exported as white.');
    const parts = [...partsBySlot(readMesh(file))].map(([slot, part]) => ({
      slot,
      part: withUnitColors(withUnitNormals(part), onClamped),
      needsById: sharedNeeds([...new Set(instances.map(({ materials }) => materials[slot]))].map(this.materialOf)),
      variants: new Map<string, { data: PrimitiveData; madeFor: Instance }>(),
    }));
    for (const instance of instances) {
      const mesh = this.newMeshFor(instance);
      if (!mesh && !instance.materials.some((id) => this.materials.get(id)?.material.triplanar)) continue;
      for (const { slot, part, needsById, variants } of parts) {
        const { material, place } = this.use(instance.materials[slot], part.positions);
        const needs = needsById.get(material.id) as Needs;
        const { data, madeFor } = getOrMake(variants, JSON.stringify(needs), () => ({
          data: primitiveData(part, needs, instance.transform),
          madeFor: instance,
        }));
        mesh?.addPrimitive(this.primitiveOf(data).setMaterial(place));
        if (needs.projected && needs.uvSets > 0 && differInScale(madeFor, instance)) {
          this.warnings.add('Other programs show projected maps at the wrong size on scaled copies of an object.');
        }
      }
    }
  }

  private addCloud({ file, instances }: MeshUse, cloud: CloudInfo): void {
    if (cloud.hasIntensities || cloud.hasClasses)
      this.warnings.add('The intensities and classes of points are not exported.');
    const parts = readCloudParts(file, cloud, { withColors: this.pointColoring !== 'material' });
    for (const instance of instances) {
      const mesh = this.newMeshFor(instance);
      if (!mesh) continue;
      const { material, place } = this.use(instance.materials[0], parts[0].positions);
      const { uvSets } = needsOf(material);
      if (uvSets > 0) this.warnings.add('Only Tessera shows maps on points.');
      for (const part of parts) mesh.addPrimitive(this.pointsOf(part, uvSets).setMaterial(place));
    }
  }

  private addStrands({ file, instances }: MeshUse, strands: StrandInfo): void {
    this.warnings.add('Other programs show curves as thin lines.');
    const lines = readStrandLines(file, strands);
    for (const instance of instances) {
      const mesh = this.newMeshFor(instance);
      if (!mesh) continue;
      const { material, place } = this.use(instance.materials[0], lines.positions);
      const primitive = this.primitiveOf(lineData(lines, needsOf(material)));
      mesh.addPrimitive(primitive.setMode(Primitive.Mode.LINES).setMaterial(place));
    }
  }

  /** Of an instance whose mesh has been added. */
  indexOf(instance: Instance): number | undefined {
    return this.indices.get(keyOf(instance));
  }

  /** In the order by which the primitives refer to them. */
  usedMaterials(): UsedMaterial[] {
    return [...this.materials.values()];
  }

  /** Nothing, if an earlier instance has the same mesh and materials. */
  private newMeshFor(instance: Instance): Mesh | undefined {
    const key = keyOf(instance);
    if (this.indices.has(key)) return undefined;
    this.indices.set(key, this.indices.size);
    return this.file.document.createMesh(nameOf(stepsOf(instance.id).at(-1) ?? ''));
  }

  private use(id: string, positions: ArrayLike<number>) {
    return getOrMake(this.materials, id, () => ({
      material: this.materialOf(id),
      thickness: thicknessOf(positions),
      place: this.file.document.createMaterial(),
    }));
  }

  private accessorOf(values: AccessorValues, size: number): Accessor {
    return getOrMake(this.accessors, values, () => this.file.addAccessor(values, size));
  }

  /** glTF demands the UV sets that the material reads, so they are there as zeros. */
  private pointsOf({ positions, colors, normals }: CloudPart, uvSets: number): Primitive {
    const primitive = this.file.document.createPrimitive().setMode(Primitive.Mode.POINTS);
    primitive.setAttribute('POSITION', this.accessorOf(positions, 3));
    if (normals) primitive.setAttribute('NORMAL', this.accessorOf(normals, 3));
    if (colors) primitive.setAttribute('COLOR_0', this.accessorOf(colors, 4).setNormalized(true));
    const zeros = new Float32Array(uvSets > 0 ? (positions.length / 3) * 2 : 0);
    for (let set = 0; set < uvSets; set++) primitive.setAttribute(`TEXCOORD_${set}`, this.accessorOf(zeros, 2));
    return primitive;
  }

  private primitiveOf({ indices, attributes }: PrimitiveData): Primitive {
    const primitive = this.file.document.createPrimitive();
    for (const { semantic, values, size } of attributes)
      primitive.setAttribute(semantic, this.accessorOf(values, size));
    const isShort = attributes[0].values.length / 3 <= MOST_SHORT_VERTICES;
    const addIndices = (): Accessor => this.file.addAccessor(isShort ? new Uint16Array(indices) : indices, 1);
    return primitive.setIndices(getOrMake(this.accessors, indices, addIndices));
  }
}
