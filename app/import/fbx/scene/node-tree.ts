import type { Affine } from '../../../document/vector';
import { LIMITS, checkLimit } from '../../limits';
import { SiblingNames } from '../../names';
import { quote } from '../../wording';
import type { Pose } from '../animation/pose';
import { linked, type FbxDocument, type FbxObject } from './fbx-document';
import { childFrame, geometricTransform, rootFrame, type Frame } from './node-transform';

export interface PlacedNode {
  model: FbxObject;
  /** Its name path. */
  id: string;
  world: Affine;
  geometric: Affine;
  /** Why it is not shown, if it is not. */
  absence: 'hidden' | 'coarser level' | null;
}

/** By parent, with null for the root. A model with several parents stays with the first, and one with none goes there. */
function childLists(models: FbxObject[]): Map<FbxObject | null, FbxObject[]> {
  const parentless = new Set(models);
  const lists = new Map<FbxObject | null, FbxObject[]>();
  for (const model of models) {
    const children = linked(model, 'Model').filter((child) => parentless.delete(child));
    if (children.length > 0) lists.set(model, children);
  }
  return lists.set(null, [...parentless]);
}

function modelsOnHiddenLayers(document: FbxDocument): Set<FbxObject> {
  const layers = document
    .all('CollectionExclusive')
    .filter((layer) => !document.open(layer).properties.flag('Show', true));
  return new Set(layers.flatMap((layer) => linked(layer, 'Model')));
}

/** Every model where it stands in the pose, parents first. */
export async function placeNodes(document: FbxDocument, pose: Pose, root: Affine): Promise<Map<FbxObject, PlacedNode>> {
  const models = document.all('Model');
  checkLimit(models.length, LIMITS.instances, 'nodes');
  const children = childLists(models);
  const onHiddenLayers = modelsOnHiddenLayers(document);
  const placed = new Map<FbxObject, PlacedNode>();

  const visit = async (parent: PlacedNode | null, parentFrame: Frame, depth: number): Promise<void> => {
    const names = new SiblingNames();
    for (const [index, model] of (children.get(parent?.model ?? null) ?? []).entries()) {
      if (depth >= LIMITS.nodeDepth) throw new Error(`its nodes nest deeper than the limit of ${LIMITS.nodeDepth}`);
      const { properties } = await pose.open(model);
      const frame = childFrame(parentFrame, properties);
      const isCoarser = parent?.absence === 'coarser level' || (parent?.model.type === 'LodGroup' && index > 0);
      const isHidden =
        !properties.flag('Visibility', true) ||
        onHiddenLayers.has(model) ||
        (parent?.absence === 'hidden' && properties.flag('Visibility Inheritance', true));
      const node: PlacedNode = {
        model,
        id: `${parent ? `${parent.id}/` : ''}${names.idOf(model.name || 'node')}`,
        world: frame.world,
        geometric: geometricTransform(properties),
        absence: isCoarser ? 'coarser level' : isHidden ? 'hidden' : null,
      };
      placed.set(model, node);
      await visit(node, frame, depth + 1);
    }
  };
  await visit(null, rootFrame(root), 0);

  const unreached = models.find((model) => !placed.has(model));
  if (unreached) throw new Error(`its nodes form a loop, at or above ${quote(unreached.name)}`);
  return placed;
}
