import type { ImportContext } from '../import-context';
import type { SceneBuilder } from '../scene-builder';
import type { Accessors } from './accessors';
import type { ViewFinder } from './buffers';
import type { IgnoredExtensions } from './extension-support';
import type { Gltf } from './schema';

/** What the steps of reading one file share. */
export interface Reading {
  gltf: Gltf;
  findView: ViewFinder;
  accessors: Accessors;
  ignoredExtensions: IgnoredExtensions;
  builder: SceneBuilder;
  context: ImportContext;
}
