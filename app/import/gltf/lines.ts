import { consecutive } from '../mesh/corners';
import { gather } from '../mesh/mesh-part';
import { joinLines } from '../strands/join-lines';
import { checkStrandVertices, type StrandPart } from '../strands/strand-part';
import type { MaterialFinder } from './materials';
import { childPlacements, type MeshUse } from './mesh-uses';
import { BLANK_DATA, LINES, LINE_LOOP, accessorsOf, byVertices, shapeCount } from './primitives';
import type { Reading } from './reading';
import type { GltfPrimitive } from './schema';
import { readVertices, type MeshContext, type VertexSource } from './vertices';

/** glTF has no widths. Our exporter writes this attribute, and Blender's can. */
export const RADIUS_ATTRIBUTE = '_RADIUS';

export interface LineUse extends MeshUse {
  /** The mesh has nothing but these lines. */
  isAlone: boolean;
}

type LineVertices = Omit<StrandPart, 'sizes'>;

function readLineVertices(source: VertexSource, mesh: MeshContext): LineVertices {
  const { primitive, uvSets } = source;
  const { positions, attributes } = readVertices({ primitive, uvSets: uvSets.slice(0, 1) }, mesh);
  if (uvSets.length > 1) mesh.ignore('its lines keep only the first of the UV sets that their material reads');
  if (mesh.accessors.isBlank(primitive.attributes.POSITION)) mesh.ignore(BLANK_DATA);
  const vertices = { positions, uv0: attributes.uv0, colors: attributes.colors };
  if (!(RADIUS_ATTRIBUTE in primitive.attributes)) return vertices;
  const { values, size } = mesh.accessors.elements(primitive.attributes[RADIUS_ATTRIBUTE]);
  if (size === 1 && 3 * values.length === positions.length) {
    return { ...vertices, widths: values.map((radius) => 2 * radius) };
  }
  mesh.ignore(`${RADIUS_ATTRIBUTE} is ignored, since its type or its count does not fit the positions`);
  return vertices;
}

/** Gives a line the last vertex of the line before it, if its own first one is a copy of that. */
function welded(listed: Uint32Array, { positions, uv0, colors, widths }: LineVertices): Uint32Array {
  const agree = (values: ArrayLike<number> | undefined, size: number, a: number, b: number): boolean => {
    for (let k = 0; values && k < size; k++) if (values[size * a + k] !== values[size * b + k]) return false;
    return true;
  };
  const ends = listed.slice();
  for (let corner = 2; corner < ends.length; corner += 2) {
    const [a, b] = [ends[corner - 1], ends[corner]];
    if (agree(positions, 3, a, b) && agree(uv0, 2, a, b) && agree(colors, 4, a, b) && agree(widths, 1, a, b)) {
      ends[corner] = a;
    }
  }
  return ends;
}

/** The vertices of a primitive's strands, one strand after another. */
function strandOrder(primitive: GltfPrimitive, vertices: LineVertices, mesh: MeshContext) {
  const vertexCount = vertices.positions.length / 3;
  const listed = primitive.indices === undefined ? consecutive(vertexCount) : mesh.accessors.indices(primitive.indices);
  if (primitive.mode === LINES) {
    if (listed.length % 2 > 0) mesh.ignore('left out a last line that has only one end');
    const pairs = listed.subarray(0, listed.length & ~1);
    // With both radii and indices, a file means its strands as they are.
    const ends = vertices.widths && primitive.indices !== undefined ? pairs : welded(pairs, vertices);
    const { corners, sizes } = joinLines(ends, vertexCount);
    return { order: gather(ends, 1, corners), sizes };
  }
  const closes = primitive.mode === LINE_LOOP && listed.length > 2 && listed[0] !== listed.at(-1);
  const order = new Uint32Array(listed.length + Number(closes)).fill(listed[0]);
  order.set(listed);
  return { order, sizes: Uint32Array.of(order.length) };
}

function readLines(sources: VertexSource[], mesh: MeshContext): StrandPart[] {
  return byVertices(sources).flatMap((group) => {
    const vertices = readLineVertices(group[0], mesh);
    const { positions, widths, uv0, colors } = vertices;
    return group.map(({ primitive }) => {
      const { order, sizes } = strandOrder(primitive, vertices, mesh);
      return {
        sizes,
        positions: gather(positions, 3, order),
        widths: widths && gather(widths, 1, order),
        uv0: uv0 && gather(uv0, 2, order),
        colors: colors && gather(colors, 4, order),
      };
    });
  });
}

/** The lines of one material become one set of strands. A set that is not all of its mesh is a child of its object. */
export async function addLines(uses: LineUse[], materialOf: MaterialFinder, reading: Reading): Promise<void> {
  const { gltf, accessors, builder, context } = reading;
  for (const { primitives } of uses) {
    checkStrandVertices(primitives.reduce((total, primitive) => total + shapeCount(gltf, primitive), 0));
  }
  await accessors.visit(
    uses,
    (use) => use.primitives.flatMap(accessorsOf),
    async (use) => {
      const sets = new Map<string | undefined, VertexSource[]>();
      for (const primitive of use.primitives) {
        const { id, uvSets, isDefault } = materialOf(primitive);
        const material = isDefault ? undefined : id;
        const sources = sets.get(material) ?? [];
        sets.set(material, sources);
        sources.push({ primitive, uvSets });
      }
      const ignore = (text: string): void => context.report.add('ignored', { type: 'mesh', name: use.name }, text);
      for (const [index, [material, sources]] of [...sets].entries()) {
        const parts = readLines(sources, { accessors, pose: use.pose, ignore });
        const placements = use.isAlone && sets.size === 1 ? use.placements : childPlacements(use, 'lines', index);
        await builder.addStrands(use.name, parts, placements, { material });
      }
    },
  );
}
