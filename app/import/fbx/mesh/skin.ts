import { fromColumnMajor, invert, multiply } from '../../../document/affine';
import type { Affine } from '../../../document/vector';
import { SkinBlend } from '../../pose/skin-blend';
import type { Reading } from '../reading';
import { Fields } from '../records/record';
import { linked, type FbxObject } from '../scene/fbx-document';
import type { PlacedNode } from '../scene/node-tree';

/** From the node of the mesh to the bone, as they stood when they were bound. */
async function bindTransform(cluster: Fields, node: PlacedNode): Promise<Affine | null> {
  const toBone = await cluster.numbers('Transform', Float64Array);
  if (toBone.length >= 16) return fromColumnMajor(toBone);
  const boneWorld = await cluster.numbers('TransformLink', Float64Array);
  return boneWorld.length >= 16 ? multiply(invert(fromColumnMajor(boneWorld)), node.world) : null;
}

/** The matrices lead back into the mesh's own space at `node`, so the mesh is placed like any other. */
export async function readSkin(
  { nodes }: Reading,
  skin: FbxObject,
  node: PlacedNode,
  vertexCount: number,
): Promise<SkinBlend> {
  const blend = new SkinBlend(vertexCount);
  const toMesh = invert(multiply(node.world, node.geometric));
  for (const cluster of new Set(linked(skin, 'Deformer'))) {
    const fields = Fields.of(cluster.record);
    const bone = nodes.get(linked(cluster, 'Model')[0]);
    const bind = await bindTransform(fields, node);
    if (!bone || !bind) continue;
    const matrix = [toMesh, bone.world, bind, node.geometric].reduce(multiply);
    const weights = await fields.numbers('Weights', Float64Array);
    (await fields.numbers('Indexes', Uint32Array)).forEach((vertex, i) => blend.add(vertex, matrix, weights[i]));
  }
  return blend;
}
