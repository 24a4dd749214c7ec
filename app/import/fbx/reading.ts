import type { ImportContext } from '../import-context';
import type { SceneBuilder } from '../scene-builder';
import type { Pose } from './animation/pose';
import type { Materials } from './material/materials';
import type { FbxDocument, FbxObject } from './scene/fbx-document';
import type { PlacedNode } from './scene/node-tree';

/** What the parts of the reader share while one file is read. */
export interface Reading {
  document: FbxDocument;
  pose: Pose;
  nodes: Map<FbxObject, PlacedNode>;
  materials: Materials;
  builder: SceneBuilder;
  context: ImportContext;
}
