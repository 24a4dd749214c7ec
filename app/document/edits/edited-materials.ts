import { namesOf, pick } from '../fields';
import { COLOR_ROLES, PLAIN_VALUES, type Material, type TextureRole, type TextureSlot } from '../material';
import { toRadians } from '../rotation';
import { NO_MAPPING, type MapEdit, type Mapping, type MaterialEdit } from './edits';

/** An image, and how its levels are filtered. */
export interface MapRequest {
  path: string;
  use: 'color' | 'data' | 'normal' | 'opacity';
}

export const mapKey = ({ use, path }: MapRequest): string => `${use}:${path}`;

export function mapRequest(role: TextureRole, path: string): MapRequest {
  if (role === 'opacity') return { path, use: 'opacity' };
  if (role === 'normal' || role === 'clearcoatNormal') return { path, use: 'normal' };
  return { path, use: COLOR_ROLES.includes(role) ? 'color' : 'data' };
}

export const mapsOfEdit = ({ maps = {} }: MaterialEdit) => Object.entries(maps) as [TextureRole, MapEdit | null][];

export function mapRequestsOf(edits: MaterialEdit[]): MapRequest[] {
  return edits.flatMap(mapsOfEdit).flatMap(([role, map]) => (map ? mapRequest(role, map.path) : []));
}

/** Gives a texture's id, or nothing if its file could not be read. */
export type TextureFinder = (request: MapRequest) => string | undefined;

const ALPHA = 3;

function slotOf({ use }: MapRequest, texture: string, { channel, invert = false }: MapEdit): TextureSlot {
  return {
    ...{
      texture,
      colorSpace: use === 'color' ? 'srgb' : 'linear',
      channel: channel ?? (use === 'opacity' ? ALPHA : 0),
    },
    ...{ invert, uvSet: 0, transform: [1, 0, 0, 0, 1, 0], wrapU: 'repeat', wrapV: 'repeat', nearest: false },
  };
}

/** The mapping applies to the UVs first, and the slot's own transform after. */
function mapped(slot: TextureSlot, { tiling, rotationDegrees, offsetU, offsetV, triplanar }: Mapping): TextureSlot {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => tiling * part(toRadians(rotationDegrees)));
  const row = (a: number, b: number, c: number) => [
    a * cos + b * sin,
    b * cos - a * sin,
    a * offsetU + b * offsetV + c,
  ];
  const [a, b, c, d, e, f] = slot.transform;
  const transform = [...row(a, b, c), ...row(d, e, f)] as TextureSlot['transform'];
  return { ...slot, transform, ...(triplanar && { wrapU: 'repeat', wrapV: 'repeat' }) };
}

/** What an edit starts from. Nothing if that has left the file. */
export function baseOf({ id, base = id }: MaterialEdit, own: Map<string, Material>): Material | undefined {
  return base === null ? { id, name: '', ...PLAIN_VALUES, textures: {} } : own.get(base);
}

function editedMaterial(edit: MaterialEdit, base: Material, name: string, find: TextureFinder): Material {
  const textures = { ...base.textures };
  const values = { ...edit.values };
  for (const [role, map] of mapsOfEdit(edit)) {
    const request = map && mapRequest(role, map.path);
    const texture = request && find(request);
    if (texture) textures[role] = slotOf(request, texture, map);
    else delete textures[role];
    // Without its image, the whole surface would glow.
    if (map && !texture && role === 'emissive') values.emission = [0, 0, 0];
  }
  const mapping = { ...NO_MAPPING, triplanar: base.triplanar ?? false, ...edit.mapping };
  if (edit.mapping) for (const role of namesOf(textures)) textures[role] = mapped(textures[role]!, mapping);
  return { ...base, ...values, id: edit.id, name, textures, triplanar: mapping.triplanar };
}

/** The file's materials and then the added ones. One that no edit touches stays the very same object. */
export function editedMaterials(materials: Material[], edits: MaterialEdit[], find: TextureFinder): Material[] {
  if (edits.length === 0) return materials;
  const own = new Map(materials.map((material) => [material.id, material]));
  const result = new Map(own);
  for (const edit of edits) {
    const name = edit.name ?? own.get(edit.id)?.name;
    const base = baseOf(edit, own);
    if (base && name !== undefined) result.set(edit.id, editedMaterial(edit, base, name, find));
  }
  return [...result.values()];
}

const CLAY = { ...PLAIN_VALUES, baseColor: [0.5, 0.5, 0.5], roughness: 0.6, specular: 0.5 } satisfies Partial<Material>;
const KEPT_IN_CLAY: TextureRole[] = ['opacity', 'normal', 'bump', 'emissive'];

/** Shows form alone. Holes, relief, density and lamps stay, or leaves would turn to cards and rooms go dark. */
export function inClay(material: Material): Material {
  const roles = KEPT_IN_CLAY.filter((role) => material.textures[role]);
  return {
    ...CLAY,
    ...pick(material, ['id', 'name', 'opacity', 'alphaMode', 'alphaCutoff', 'normalScale', 'bumpScale', 'emission']),
    ...pick(material, ['doubleSided', 'triplanar', 'density', 'glow', 'temperature']),
    textures: pick(material.textures, roles),
  };
}
