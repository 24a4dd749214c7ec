import type { Material, UvSet } from '../../document/material';
import type { Affine } from '../../document/vector';
import { UV_NAMES } from '../../import/cache-layout';
import type { MeshPart } from '../../import/mesh/mesh-part';
import type { AccessorValues } from '../glb-file';
import { withBoxUvs } from './box-uvs';
import { tangentUvSet, withUnitTangents } from './tangents';
import { withAttributes } from './vertices';

/** All that a material asks of its triangles. Materials that ask the same share their vertices. */
export interface Needs {
  uvSets: number;
  tangents?: UvSet;
  projected: boolean;
}

export interface PrimitiveData {
  indices: Uint32Array;
  attributes: { semantic: string; values: AccessorValues; size: number }[];
}

export function needsOf(material: Material): Needs {
  const projected = material.triplanar ?? false;
  const uvSets = Math.max(0, ...Object.values(material.textures).map(({ uvSet }) => (projected ? 1 : uvSet + 1)));
  return { uvSets, tangents: tangentUvSet(material), projected };
}

/** By id, for the materials that one slot has among a mesh's copies. Each also gets what the others need. */
export function sharedNeeds(materials: Material[]): Map<string, Needs> {
  const all = materials.map(needsOf);
  const onUvs = all.filter(({ projected }) => !projected);
  const uvSets = onUvs.reduce((most, needs) => Math.max(most, needs.uvSets), 0);
  const tangents = onUvs.find((needs) => needs.tangents !== undefined)?.tangents;
  const shared = all.map((own) => (own.projected ? own : { ...own, uvSets, tangents: own.tangents ?? tangents }));
  return new Map(materials.map(({ id }, at) => [id, shared[at]]));
}

/** Within glTF's range, and left out if all are white. */
export function withUnitColors(part: MeshPart, onClamped: () => void): MeshPart {
  const { colors } = part.attributes;
  if (!colors || colors.every((value) => value === 1)) return withAttributes(part, { colors: undefined });
  if (colors.every((value) => value >= 0 && value <= 1)) return part;
  onClamped();
  return withAttributes(part, { colors: colors.map((value) => Math.min(Math.max(value, 0), 1)) });
}

/** `transform` is that of the object on which a projection is to look right. Unchanged arrays are not copied. */
export function primitiveData(given: MeshPart, needs: Needs, transform: Affine): PrimitiveData {
  const mapped = needs.projected ? withBoxUvs(given, transform) : given;
  const { positions, indices, attributes } =
    needs.tangents === undefined
      ? withAttributes(mapped, { tangents: undefined })
      : withUnitTangents(mapped, needs.tangents);
  // glTF allows no gap among the sets, and the tracer reads a missing one as zeros.
  const uvSets = Math.max(needs.uvSets, UV_NAMES.findLastIndex((name) => attributes[name]) + 1);
  const uvs = UV_NAMES.slice(0, uvSets).map((name) => attributes[name] ?? new Float32Array((positions.length / 3) * 2));
  const all = [
    { semantic: 'POSITION', values: positions as Float32Array, size: 3 },
    { semantic: 'NORMAL', values: attributes.normals, size: 3 },
    { semantic: 'TANGENT', values: attributes.tangents, size: 4 },
    { semantic: 'COLOR_0', values: attributes.colors, size: 4 },
    ...uvs.map((values, set) => ({ semantic: `TEXCOORD_${set}`, values, size: 2 })),
  ];
  return { indices, attributes: all.flatMap(({ values, ...rest }) => (values ? { values, ...rest } : [])) };
}
