import { arrayCloud, type PointArrays } from '../cloud/array-cloud';
import { gather } from '../mesh/mesh-part';
import type { SceneBuilder } from '../scene-builder';
import { childPlacements, type MeshUse } from './mesh-uses';
import { BLANK_DATA, type PrimitiveSource } from './primitives';
import { readVertices, type MeshContext } from './vertices';

function readPoints(source: PrimitiveSource, mesh: MeshContext): PointArrays {
  const { primitive, draco } = source;
  const { positions, attributes } = readVertices({ ...source, uvSets: [] }, mesh);
  const { normals, colors } = attributes;
  if (!draco && mesh.accessors.isBlank(primitive.attributes.POSITION)) mesh.ignore(BLANK_DATA);
  if (draco || primitive.indices === undefined) return { positions, normals, colors };
  const listed = mesh.accessors.indices(primitive.indices);
  const indices = listed.filter((index) => 3 * index < positions.length);
  if (indices.length < listed.length) mesh.ignore('left out points whose index is past the last vertex');
  return {
    positions: gather(positions, 3, indices),
    normals: normals && gather(normals, 3, indices),
    colors: colors && gather(colors, 4, indices),
  };
}

/**
 * The POINTS primitives of one material become one cloud, so that no seam shows where an exporter split them. A cloud
 * that is not all of its mesh is a child of the mesh's object.
 */
export async function addPoints(
  use: MeshUse,
  sources: PrimitiveSource[],
  mesh: MeshContext,
  builder: SceneBuilder,
): Promise<void> {
  const materials = [...new Set(sources.map(({ material }) => material))];
  const isAlone = materials.length === 1 && sources.length === use.primitives.length;
  for (const [index, material] of materials.entries()) {
    const parts = sources.filter((source) => source.material === material).map((source) => readPoints(source, mesh));
    const placements = isAlone ? use.placements : childPlacements(use, 'points', index);
    await builder.addCloud(use.name, arrayCloud(parts), placements, material);
  }
}
