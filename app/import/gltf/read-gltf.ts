import { availableParallelism } from 'node:os';
import { Document, type Material as SourceMaterial, type Primitive, type Root } from '@gltf-transform/core';
import { plainText } from '../../document/plain-text';
import type { ImportContext } from '../import-context';
import type { SceneBuilder } from '../scene-builder';
import { quote } from '../warnings';
import { FloatReader } from './accessors';
import { readCameras } from './cameras';
import { readContainer } from './container';
import { checkDataRanges } from './data-ranges';
import { decodeDocument } from './decode-document';
import { checkExtensions } from './extension-support';
import { readMaterial, type GltfMaterial } from './materials';
import { meshUses, type MeshUse } from './mesh-uses';
import { sceneNodes } from './node-tree';
import { readPrimitive, whyNotShown } from './primitives';
import { Resources } from './resources';
import { parseGltf, parseHead } from './schema';
import { TextureLoader } from './textures';

/** Where each stage starts, as a share of the whole import. */
const STAGE_START = { decoding: 0.1, textures: 0.2, meshes: 0.7 };
/** Images decode on sharp's threads. More at once would only hold more memory. */
const MATERIALS_AT_ONCE = Math.min(availableParallelism(), 4);

/** Null stands for glTF's default material. */
type MaterialTable = Map<SourceMaterial | null, GltfMaterial>;

const shownPrimitives = ({ mesh }: MeshUse): Primitive[] => mesh.listPrimitives().filter((part) => !whyNotShown(part));

/** An id is the material's name, so that it survives a re-export. Namesakes become "name#2" and so on. */
function materialIdentities(root: Root) {
  const namesakes = new Map<string, number>();
  return [...root.listMaterials(), null].map((source) => {
    const name = plainText(source ? source.getName() || 'Material' : 'Default');
    const ordinal = (namesakes.get(name) ?? 0) + 1;
    namesakes.set(name, ordinal);
    return { source, name, id: name.replace(/[#%]/g, encodeURIComponent) + (ordinal > 1 ? `#${ordinal}` : '') };
  });
}

async function readMaterials(root: Root, uses: MeshUse[], loader: TextureLoader, context: ImportContext) {
  const needed = new Set(uses.flatMap(shownPrimitives).map((primitive) => primitive.getMaterial()));
  const wanted = materialIdentities(root).filter(({ source }) => needed.has(source));
  const read: GltfMaterial[] = [];
  const queue = wanted.entries();
  let finished = 0;
  const work = async (): Promise<void> => {
    for (const [index, { source, ...identity }] of queue) {
      read[index] = await readMaterial(source ?? new Document().createMaterial(), identity, loader, context.warn);
      const span = STAGE_START.meshes - STAGE_START.textures;
      context.progress('Decoding textures', STAGE_START.textures + (span * ++finished) / wanted.length);
    }
  };
  context.progress('Decoding textures', STAGE_START.textures);
  await Promise.all(Array.from({ length: MATERIALS_AT_ONCE }, work));
  return new Map(wanted.map(({ source }, index) => [source, read[index]])) satisfies MaterialTable;
}

async function addMeshes(uses: MeshUse[], materials: MaterialTable, builder: SceneBuilder, context: ImportContext) {
  const floats = new FloatReader();
  for (const [index, { name, mesh, pose, placements }] of uses.entries()) {
    context.progress('Storing meshes', STAGE_START.meshes + ((1 - STAGE_START.meshes) * index) / uses.length);
    const warn = (text: string): void => context.warn(`Mesh ${quote(name)}: ${text}.`);
    const parts = mesh.listPrimitives().flatMap((primitive) => {
      const obstacle = whyNotShown(primitive);
      const material = materials.get(primitive.getMaterial());
      if (obstacle) warn(obstacle);
      return obstacle || !material ? [] : [readPrimitive(primitive, { material, pose, floats, warn })];
    });
    await builder.addMesh(name, parts, placements);
  }
}

/** Reads a .gltf or .glb file into `builder`. Everything that can refuse the file cheaply comes first. */
export async function readGltf(path: string, builder: SceneBuilder, context: ImportContext): Promise<void> {
  const { json, binary } = readContainer(await context.files.read(path));
  const head = parseHead(json);
  checkExtensions(head, context.warn);
  const gltf = parseGltf(head);
  checkDataRanges(gltf);
  const nodes = sceneNodes(gltf, context.warn);
  const resources = new Resources(gltf, path, context.files);
  const buffers = await resources.loadBuffers(binary);

  context.progress('Decoding geometry', STAGE_START.decoding);
  const root = await decodeDocument(gltf, buffers);
  const uses = meshUses(gltf, root, nodes);
  const materials = await readMaterials(root, uses, new TextureLoader(gltf, root, resources, context), context);
  for (const { material, textures } of materials.values()) builder.addMaterial(material, textures);
  await addMeshes(uses, materials, builder, context);
  for (const camera of readCameras(gltf, nodes, context.warn)) builder.addCamera(camera);
}
