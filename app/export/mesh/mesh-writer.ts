import type { Accessor, Material as MaterialPlace, Primitive } from '@gltf-transform/core';
import { IDENTITY } from '../../document/affine';
import { boundsSize } from '../../document/bounds';
import type { Material } from '../../document/material';
import type { CachedFile, Instance } from '../../document/scene';
import { length } from '../../document/vector-math';
import type { MeshPart } from '../../import/mesh/mesh-part';
import { boundsOfPoints } from '../../import/mesh/placed-bounds';
import { readMesh, readMeshCounts } from '../cached-files';
import { getOrMake } from '../get-or-make';
import type { AccessorValues, GlbFile } from '../glb-file';
import { axesOf } from '../scene/decompose';
import { nameOf, stepsOf } from '../scene/name-paths';
import { withUnitNormals } from './normals';
import { primitiveData, sharedNeeds, withUnitColors, type Needs, type PrimitiveData } from './primitive-data';
import { partsBySlot } from './vertices';

/** The index 65,535 is reserved. */
const MOST_SHORT_VERTICES = 65_535;
/** A copy whose scale differs by more than this share shows that its projection was made for another. */
const VISIBLE_STRETCH = 0.1;

export interface MeshUse {
  file: CachedFile;
  instances: Instance[];
}

export interface UsedMaterial {
  material: Material;
  /** About how thick its first mesh is, in the mesh's space. */
  thickness: number;
}

export function usesOfMeshes(instances: Instance[], meshOf: (id: string) => CachedFile): MeshUse[] {
  const uses = new Map<string, MeshUse>();
  for (const instance of instances) {
    getOrMake(uses, instance.mesh, () => ({ file: meshOf(instance.mesh), instances: [] })).instances.push(instance);
  }
  return [...uses.values()];
}

/** What a mesh will take, from its header alone. Tangents and colours do not count, since they may be left out. */
export function leastBytes(file: CachedFile): number {
  const { vertices, triangles, attributes } = readMeshCounts(file);
  const floats =
    3 + (attributes.includes('normals') ? 3 : 0) + 2 * attributes.filter((name) => name.startsWith('uv')).length;
  return vertices * floats * 4 + triangles * 3 * (vertices > MOST_SHORT_VERTICES ? 4 : 2);
}

function thicknessOf({ positions }: MeshPart): number {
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
  ) {}

  add({ file, instances }: MeshUse): void {
    const onClamped = (): void => void this.warnings.add('Vertex colours brighter than white are exported as white.');
    const parts = [...partsBySlot(readMesh(file))].map(([slot, part]) => ({
      slot,
      part: withUnitColors(withUnitNormals(part), onClamped),
      needsById: sharedNeeds([...new Set(instances.map(({ materials }) => materials[slot]))].map(this.materialOf)),
      variants: new Map<string, { data: PrimitiveData; madeFor: Instance }>(),
    }));
    for (const instance of instances) {
      const key = keyOf(instance);
      const isNew = !this.indices.has(key);
      if (!isNew && !instance.materials.some((id) => this.materials.get(id)?.material.triplanar)) continue;
      const mesh = isNew ? this.file.document.createMesh(nameOf(stepsOf(instance.id).at(-1) ?? '')) : undefined;
      if (isNew) this.indices.set(key, this.indices.size);
      for (const { slot, part, needsById, variants } of parts) {
        const { material, place } = this.use(instance.materials[slot], part);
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
    this.accessors.clear();
  }

  /** Of an instance whose mesh has been added. */
  indexOf(instance: Instance): number | undefined {
    return this.indices.get(keyOf(instance));
  }

  /** In the order by which the primitives refer to them. */
  usedMaterials(): UsedMaterial[] {
    return [...this.materials.values()];
  }

  private use(id: string, part: MeshPart) {
    return getOrMake(this.materials, id, () => ({
      material: this.materialOf(id),
      thickness: thicknessOf(part),
      place: this.file.document.createMaterial(),
    }));
  }

  private primitiveOf({ indices, attributes }: PrimitiveData): Primitive {
    const primitive = this.file.document.createPrimitive();
    for (const { semantic, values, size } of attributes) {
      primitive.setAttribute(
        semantic,
        getOrMake(this.accessors, values, () => this.file.addAccessor(values, size)),
      );
    }
    const isShort = attributes[0].values.length / 3 <= MOST_SHORT_VERTICES;
    const addIndices = (): Accessor => this.file.addAccessor(isShort ? new Uint16Array(indices) : indices, 1);
    return primitive.setIndices(getOrMake(this.accessors, indices, addIndices));
  }
}
