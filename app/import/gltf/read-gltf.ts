import type { Reader } from '../import-context';
import { Accessors } from './accessors';
import { applyAnimation, listAnimations } from './animation';
import { openBuffers } from './buffers';
import { readCameras } from './cameras';
import { readContainer } from './container';
import { checkDataRanges } from './data-ranges';
import { IgnoredExtensions, checkRequiredExtensions } from './extension-support';
import { addLights } from './lights';
import { addMaterials, variantNames } from './materials';
import { meshUses } from './mesh-uses';
import { addMeshes } from './meshes';
import { sceneNodes } from './node-tree';
import type { Reading } from './reading';
import { isVersion1, parseGltf, parseHead } from './schema';
import { imageSources } from './textures';
import { upgradeVersion1 } from './version-1/upgrade';

/** Tells the builder what the file offers, and gives the number of the scene to show. */
async function describe(reading: Reading): Promise<number> {
  const { gltf, builder, context } = reading;
  const { choices, report } = context;
  const scenes = gltf.scenes.map(({ name }, index) => name || `Scene ${index}`);
  const shownScene = choices.scene ?? gltf.scene ?? 0;
  const animations = await listAnimations(reading);
  builder.describe({ upAxis: 'y', metresPerUnit: 1, scenes, shownScene, variants: variantNames(gltf), animations });
  if (scenes.length > 1 && choices.scene === undefined) {
    report.add('ignored', report.file, `it has ${scenes.length} scenes, and only scene ${shownScene} is shown`);
  }
  return shownScene;
}

/** Reads a .gltf or .glb file. Everything that can refuse it cheaply comes first. */
export const readGltf: Reader = async ({ path, range }, builder, context) => {
  const { json, binary } = readContainer(range);
  const head = parseHead(isVersion1(json) ? upgradeVersion1(json, context.report) : json);
  checkRequiredExtensions(head);
  const gltf = parseGltf(head, context.report);
  checkDataRanges(gltf);
  const findView = await openBuffers(gltf, { path, binary }, context);
  const accessors = new Accessors(gltf, findView, context.workers);
  const ignoredExtensions = new IgnoredExtensions(context.report);
  const reading: Reading = { gltf, findView, accessors, ignoredExtensions, builder, context };

  const scene = await describe(reading);
  await applyAnimation(reading);
  const nodes = sceneNodes(gltf, scene);
  const materialOf = addMaterials(imageSources(gltf, path, findView), reading);
  await addMeshes(await meshUses(nodes, reading), materialOf, reading);
  addLights(nodes, reading);
  for (const camera of readCameras(gltf, nodes, context.report)) builder.addCamera(camera);
  for (const { id, node, visible } of nodes) {
    if (visible) ignoredExtensions.reportOn({ type: 'object', name: id }, node.extensions);
  }
  ignoredExtensions.reportRest(head);
};
