import { UV_NAMES } from '../../cache-layout';
import { LIMITS, checkLimit } from '../../limits';
import type { Channel, PolygonMesh } from '../../mesh/polygon-mesh';
import type { Report } from '../../report';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import type { Look } from '../shading/looks';
import { readMeshSurface, withFinalFaces } from './mesh-surface';
import { joinChannels, primvarOwner, readChannel } from './primvars';
import { SHAPES } from './shapes';
import type { Surface } from './surface';

/** A mesh, a shape, points or curves, with the looks of its faces. */
export interface Drawable {
  prim: Prim;
  /** That of the prim, and then one for each subset. */
  looks: Look[];
  subsets: Prim[];
  /** Poses the surface, if a skeleton or blend shapes move it. */
  deform?: (surface: Surface) => Surface;
}

/** The UVs for a texture that names none, or none that the mesh has. */
function usualUvs(prim: Prim): string | undefined {
  const primvars = prim.propertyNames().filter((name) => name.startsWith('primvars:') && prim.has(name));
  return primvars.includes('primvars:st')
    ? 'primvars:st'
    : primvars.find((name) => /^(texCoord2|float2)/.test(prim.typeOf(name) ?? ''));
}

/** The primvar for a UV set that a material reads, if it reads one. */
export function uvAttributeOf(prim: Prim, wanted: string | undefined, report: Report): string | undefined {
  if (wanted === undefined) return undefined;
  if (primvarOwner(prim, `primvars:${wanted}`)) return `primvars:${wanted}`;
  const usual = usualUvs(prim);
  if (!usual) report.add('ignored', prim.subject('mesh'), 'it has no UVs for its textures');
  else if (wanted)
    report.add('repaired', prim.subject('mesh'), `it has no UVs named ${quote(wanted)}, and ${quote(usual)} is used`);
  return usual;
}

function faceMaterialsOf(subsets: Prim[], faces: number): Uint16Array | undefined {
  if (subsets.length === 0) return undefined;
  checkLimit(subsets.length + 1, LIMITS.meshMaterials, 'materials on one mesh');
  const slots = new Uint16Array(faces);
  for (const [index, subset] of subsets.entries())
    for (const face of subset.numbers('indices') ?? []) slots[face] = index + 1;
  return slots;
}

export function readPolygons({ prim, looks, subsets, deform }: Drawable, report: Report): PolygonMesh | null {
  const atRest = SHAPES.get(prim.typeName)?.(prim) ?? readMeshSurface(prim, report);
  if (!atRest) return null;
  const surface = deform?.(atRest) ?? atRest;
  const faceMaterials = faceMaterialsOf(subsets, surface.faceSizes.length);

  const joined = (attributes: (string | undefined)[], size: number): Channel | undefined => {
    const read = (name?: string) => [name, name ? readChannel(prim, name, size, surface, report) : undefined] as const;
    const channels = new Map([...new Set(attributes)].map(read));
    return joinChannels(
      attributes.map((name) => channels.get(name)),
      size,
      surface,
      faceMaterials,
    );
  };
  const [uv0, uv1, uv2, uv3] = UV_NAMES.map((_, set) => {
    const attributes = looks.map(({ uvNames }) => uvAttributeOf(prim, uvNames[set], report));
    // Faces with no texture may have any UVs, which spares joining.
    return joined(
      attributes.map((name) => name ?? attributes.find(Boolean)),
      2,
    );
  });
  const colors = joined(
    looks.map(({ colorAttribute }) => colorAttribute),
    4,
  );
  const materials = looks.map(({ material }) => material);
  return withFinalFaces(prim, { ...surface, materials, faceMaterials, uv0, uv1, uv2, uv3, colors });
}
