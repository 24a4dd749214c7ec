// A UDIM set is one image for each unit square of UV space, numbered from 1001 in rows of ten. Each tile becomes a
// material of its own, and a triangle takes that of the tile in which its centre lies.
import { UV_NAMES } from '../cache-layout';
import type { ImportContext } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import type { MeshPart } from '../mesh/mesh-part';
import { mapsOf, type MaterialLibrary } from './material-library';
import { NO_TRANSFORM, type MaterialRequest, type TextureMap } from './material-request';

const FIRST_TILE = 1001;
const COLUMNS = 10;
const ROWS = 100;
const UDIM_TOKEN = /(<|%3C)UDIM(>|%3E)|%\(UDIM\)d/i;
const UV_TILE_TOKEN = /(<|%3C)UVTILE(>|%3E)/i;
/** Some programs write the name of one tile for the whole set. */
const TILE_NUMBER = /(?<=[._])1\d{3}(?=\.\w+$)/;

type Tools = Pick<ImportContext, 'sideFiles' | 'report'>;
type TileSet = NonNullable<ReturnType<typeof setOf>>;

const columnOf = (tile: number): number => tile % COLUMNS;
const rowOf = (tile: number): number => Math.floor(tile / COLUMNS);

function setOf({ images: [image] }: TextureMap) {
  if (!image || !('reference' in image)) return null;
  const pattern = [UDIM_TOKEN, UV_TILE_TOKEN, TILE_NUMBER].find((token) => token.test(image.reference));
  if (!pattern) return null;
  const labelOf = (tile: number): string =>
    pattern === UV_TILE_TOKEN ? `u${columnOf(tile) + 1}_v${rowOf(tile) + 1}` : String(FIRST_TILE + tile);
  return {
    image,
    isStated: pattern !== TILE_NUMBER,
    referenceOf: (tile: number): string => image.reference.replace(pattern, labelOf(tile)),
  };
}

function mapOnTile(map: TextureMap, reference: string, from: string, tile: number): TextureMap {
  const [a, b, c, d, e, f] = map.transform ?? NO_TRANSFORM;
  const transform: TextureMap['transform'] = [a, b, c - columnOf(tile), d, e, f + rowOf(tile)];
  return { ...map, images: [{ reference, from }], transform, wrapU: 'clamp', wrapV: 'clamp' };
}

function tileOf({ indices, attributes }: MeshPart, triangle: number, map: TextureMap): number {
  const uvs = attributes[UV_NAMES[map.uvSet ?? 0]];
  if (!uvs) return 0;
  const mean = (k: number): number =>
    (uvs[2 * indices[3 * triangle] + k] +
      uvs[2 * indices[3 * triangle + 1] + k] +
      uvs[2 * indices[3 * triangle + 2] + k]) /
    3;
  const cell = (value: number, count: number): number => Math.min(Math.max(Math.floor(value) || 0, 0), count - 1);
  const [a, b, c, d, e, f] = map.transform ?? NO_TRANSFORM;
  const [u, v] = [mean(0), mean(1)];
  return cell(a * u + b * v + c, COLUMNS) + COLUMNS * cell(1 - (d * u + e * v + f), ROWS);
}

/**
 * Whether a numbered image stands for a set on the ascending `tiles`. It may instead be named for its resolution, repeat,
 * or be one tile that an exporter gave a material of its own and UVs from 0 to 1.
 */
function impliesSet({ image, referenceOf }: TileSet, tiles: number[], { sideFiles, report }: Tools): boolean {
  const named = Number(TILE_NUMBER.exec(image.reference)?.[0]) - FIRST_TILE;
  if (named > tiles[0] && !tiles.includes(named)) return false;
  const present = tiles.filter((tile) => sideFiles.exists(referenceOf(tile), image.from));
  if (2 * present.length <= tiles.length || present.every((tile) => tile === named)) return false;
  report.add('assumed', { type: 'image', name: image.reference }, 'it stands for a set of UDIM tiles');
  return true;
}

/** The material on each of `tiles`, or null if none of its images proves to be a set. */
function requestsByTile(request: MaterialRequest, tiles: number[], tools: Tools): MaterialRequest[] | null {
  const sets = mapsOf(request).flatMap(({ role, map }) => {
    const set = setOf(map);
    return set && (set.isStated || impliesSet(set, tiles, tools)) ? [{ role, map, ...set }] : [];
  });
  if (sets.length === 0) return null;
  return tiles.map((tile) => {
    const maps = { ...request.maps };
    for (const { role, map, image, referenceOf } of sets)
      maps[role] = mapOnTile(map, referenceOf(tile), image.from, tile);
    return { ...request, name: `${request.name} ${FIRST_TILE + tile}`, maps };
  });
}

/** Gives the triangles whose material has a UDIM set the material of their tile. */
export function withTileMaterials(part: MeshPart, library: MaterialLibrary, tools: Tools): MeshPart {
  const tiledMaps = part.materials.map((id) => mapsOf(library.get(id)).find(({ map }) => setOf(map))?.map);
  if (!tiledMaps.some(Boolean)) return part;
  const slots = part.materialSlots ?? new Uint16Array(part.indices.length / 3);
  const tilesOfSlot = part.materials.map(() => new Set<number>());
  const tiles = slots.map((slot, triangle) => {
    const map = tiledMaps[slot];
    const tile = map ? tileOf(part, triangle, map) : 0;
    tilesOfSlot[slot].add(tile);
    return tile;
  });
  const materials: string[] = [];
  const newSlots = part.materials.map((id, slot) => {
    const used = [...tilesOfSlot[slot]].sort((a, b) => a - b);
    const requests = requestsByTile(library.get(id), used, tools);
    const idOf = (tile: number, index: number): string =>
      requests ? library.add(requests[index], `${id}[${FIRST_TILE + tile}]`) : id;
    return new Map(used.map((tile, index) => [tile, materials.push(idOf(tile, index)) - 1]));
  });
  checkLimit(materials.length, LIMITS.meshMaterials, 'materials and UDIM tiles on one mesh');
  return { ...part, materials, materialSlots: slots.map((slot, triangle) => newSlots[slot].get(tiles[triangle]) ?? 0) };
}
