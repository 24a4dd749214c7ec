import { isDeepStrictEqual } from 'node:util';
import { writeAtomically } from '../disk/atomic-file';
import { DEFAULT_POINT_STYLE, type CloudInfo, type PointStyle } from '../document/points';
import type { Scene } from '../document/scene';
import { LIMITS } from '../import/limits';
import { finderOf } from './finder';
import { GlbFile, checkFits } from './glb-file';
import { MaterialWriter } from './material/material-writer';
import { MeshWriter, leastBytes, usesOfMeshes } from './mesh/mesh-writer';
import { cameraItem, gltfCamera, hasLensEffects, namedCameras } from './scene/cameras';
import { gltfLight, lightItem } from './scene/lights';
import { buildNodes } from './scene/nodes';

export type ExportedScene = Pick<
  Scene,
  'meshes' | 'textures' | 'materials' | 'instances' | 'lights' | 'cameras' | 'cameraNames' | 'origin' | 'pointStyle'
>;

/** Of the whole export's progress. Laying out the file and writing it take the rest. */
const MESH_SHARE = 0.2;
const MATERIAL_SHARE = 0.65;

/** The material alone is the one setting that glTF can hold, by having no colours. */
function losesSettings({ neighbours }: CloudInfo, style: PointStyle): boolean {
  const held = [DEFAULT_POINT_STYLE, { ...DEFAULT_POINT_STYLE, colorBy: 'material' }];
  return neighbours !== undefined || !held.some((one) => isDeepStrictEqual(one, style));
}

/** Writes the scene as one file, whole or not at all. Errors and warnings are fit to show. */
export async function writeGlb(
  path: string,
  scene: ExportedScene,
  onProgress?: (fraction: number) => void,
): Promise<{ warnings: string[] }> {
  const { lights = [], origin, pointStyle = DEFAULT_POINT_STYLE } = scene;
  const cameras = namedCameras(scene.cameras, scene.cameraNames);
  if (scene.instances.length === 0) throw new Error('The scene has no objects to export.');
  const meshOf = finderOf(scene.meshes, 'mesh');
  const instances = scene.instances.filter(({ mesh }) => !meshOf(mesh).volume);
  if (instances.length === 0) throw new Error('The scene has only volumes, which a GLB file cannot hold.');
  const uses = usesOfMeshes(instances, meshOf);
  checkFits(uses.reduce((total, { file }) => total + leastBytes(file), 0));

  const warnings = new Set<string>();
  if (instances.length < scene.instances.length) warnings.add('Volumes are not exported, since glTF has none.');
  const file = new GlbFile();
  const meshes = new MeshWriter(file, finderOf(scene.materials, 'material'), warnings, pointStyle.colorBy);
  for (const [index, use] of uses.entries()) {
    onProgress?.((MESH_SHARE * index) / uses.length);
    meshes.add(use);
  }

  const writer = new MaterialWriter(file, finderOf(scene.textures, 'texture'), warnings);
  const used = meshes.usedMaterials();
  const materials = [];
  for (const [index, { material, thickness }] of used.entries()) {
    onProgress?.(MESH_SHARE + (MATERIAL_SHARE * index) / used.length);
    materials.push(await writer.write(material, thickness));
  }
  onProgress?.(MESH_SHARE + MATERIAL_SHARE);

  const objects = instances.map((instance) => ({ ...instance, content: { mesh: meshes.indexOf(instance) } }));
  const { nodes, roots } = buildNodes([...objects, ...lights.map(lightItem), ...cameras.map(cameraItem)], origin);
  if (cameras.some(hasLensEffects)) warnings.add('Depth of field and lens shift are not exported.');
  if (uses.some(({ file }) => file.cloud && losesSettings(file.cloud, pointStyle)))
    warnings.add('The settings of the Points panel are not exported.');
  if (nodes.length > LIMITS.instances) warnings.add('The file has more nodes than Tessera can open again.');

  const extensions = lights.length > 0 ? { KHR_lights_punctual: { lights: lights.map(gltfLight) } } : undefined;
  const pieces = await file.pieces({
    asset: { version: '2.0', generator: 'Tessera' },
    extensionsUsed: [...writer.extensionsUsed, ...Object.keys(extensions ?? {})].sort(),
    ...{ extensions, nodes, materials, ...writer.tables() },
    cameras: cameras.map(gltfCamera),
    scenes: [{ nodes: roots }],
    scene: 0,
  });
  await writeAtomically(path, pieces);
  onProgress?.(1);
  return { warnings: [...warnings] };
}
