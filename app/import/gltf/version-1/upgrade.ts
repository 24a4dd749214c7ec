// glTF 1.0 keeps its objects in dictionaries by id, where 2.0 has arrays. It is rewritten as 2.0 and read as that.
import type { Report } from '../../report';
import { quote } from '../../wording';
import { parseWith } from '../schema';
import { upgradeMaterial } from './materials';
import { version1Schema, type Version1, type Version1Item } from './schema';

/** The ids of a GLB's own buffer, in the extension's final text and in its draft. */
const BODY_IDS = ['binary_glTF', 'KHR_binary_glTF'];
const UPGRADED_EXTENSIONS = ['KHR_binary_glTF', 'KHR_materials_common'];
/** Version 1 does not say which extensions are required, and these change what the vertex data means. */
const PACKING_EXTENSION = /quantized|compression/i;

type IndexOf = (id: string) => number;

function indexer(items: Map<string, unknown>, what: string): IndexOf {
  const indices = new Map([...items.keys()].map((id, index) => [id, index]));
  return (id) => {
    const index = indices.get(id);
    if (index === undefined) throw new Error(`it refers to the ${what} ${quote(id)}, and does not hold it`);
    return index;
  };
}

const optional = (id: string | undefined, indexOf: IndexOf) => (id === undefined ? undefined : indexOf(id));

/** An item with no name is named by its id. */
function listOf<T extends Record<string, unknown>>(items: Map<string, T>, upgrade: (item: T, index: number) => object) {
  return [...items].map(([id, item], index) => ({ name: item.name ?? id, ...upgrade(item, index) }));
}

/** A stride belongs to an accessor in version 1 and to a view in 2, so each accessor gets a view of its own. */
function upgradeData(old: Version1) {
  const isBody = (id: string): boolean => BODY_IDS.includes(id);
  const buffers = new Map([...old.buffers].sort(([a], [b]) => Number(isBody(b)) - Number(isBody(a))));
  const [buffer, view] = [indexer(buffers, 'buffer'), indexer(old.bufferViews, 'buffer view')];
  const views = listOf(old.bufferViews, (item) => ({ ...item, buffer: buffer(item.buffer) }));
  const strided = [...old.accessors.values()].map(({ bufferView, byteStride }) => ({
    ...views[view(bufferView)],
    byteStride,
  }));
  return {
    buffers: [...buffers].map(([id, { uri, byteLength = 0 }]) => ({ byteLength, uri: isBody(id) ? undefined : uri })),
    bufferViews: [...views, ...strided],
    accessors: listOf(old.accessors, (item, index) => ({ ...item, bufferView: views.length + index })),
    images: listOf(old.images, ({ uri, extensions: { KHR_binary_glTF: stored } }) =>
      stored ? { bufferView: view(stored.bufferView) } : { uri },
    ),
  };
}

function upgradeLooks(old: Version1) {
  const [image, sampler, texture] = [
    indexer(old.images, 'image'),
    indexer(old.samplers, 'sampler'),
    indexer(old.textures, 'texture'),
  ];
  return {
    samplers: [...old.samplers.values()],
    textures: listOf(old.textures, (item) => ({
      source: image(item.source),
      sampler: optional(item.sampler, sampler),
    })),
    materials: listOf(old.materials, (item) => upgradeMaterial(item, old, texture)),
  };
}

function upgradeMeshes(old: Version1, accessor: IndexOf) {
  const material = indexer(old.materials, 'material');
  const numbered = (semantic: string): string => semantic.replace(/^(TEXCOORD|COLOR)$/, '$1_0');
  return listOf(old.meshes, ({ primitives }) => ({
    primitives: primitives.map((primitive) => ({
      mode: primitive.mode,
      indices: optional(primitive.indices, accessor),
      material: optional(primitive.material, material),
      attributes: Object.fromEntries(
        Object.entries(primitive.attributes).map(([semantic, id]) => [numbered(semantic), accessor(id)]),
      ),
    })),
  }));
}

/** A node has one mesh in version 2, so its others become children, at the end of the list. */
function upgradeNodes(old: Version1, node: IndexOf): object[] {
  const [mesh, camera] = [indexer(old.meshes, 'mesh'), indexer(old.cameras, 'camera')];
  const added: object[] = [];
  const childFor = (id: string): number => old.nodes.size + added.push({ name: id, mesh: mesh(id) }) - 1;
  const nodes = listOf(old.nodes, (item) => ({
    ...item,
    skin: undefined,
    camera: optional(item.camera, camera),
    mesh: optional(item.meshes.at(0), mesh),
    children: [...item.children.map(node), ...item.meshes.slice(1).map(childFor)],
  }));
  return [...nodes, ...added];
}

function upgradeAnimation(
  { parameters, samplers, channels }: Version1Item<'animations'>,
  accessor: IndexOf,
  node: IndexOf,
) {
  const sampler = indexer(samplers, 'animation sampler');
  const data = (name: string): number => accessor(Object.hasOwn(parameters, name) ? parameters[name] : name);
  return {
    samplers: listOf(samplers, ({ input, output }) => ({ input: data(input), output: data(output) })),
    channels: channels.map(({ sampler: id, target }) => ({
      sampler: sampler(id),
      target: { node: node(target.id), path: target.path },
    })),
  };
}

/** The JSON of a version 1 file, as that of version 2. */
export function upgradeVersion1(json: unknown, report: Report): object {
  const old = parseWith(version1Schema, json);
  const [accessor, node] = [indexer(old.accessors, 'accessor'), indexer(old.nodes, 'node')];
  report.add(
    'assumed',
    report.file,
    'it is glTF 1.0, whose shaders are not run; materials go by the names of their values',
  );
  for (const [name, { skin }] of old.nodes) {
    if (skin !== undefined) report.add('ignored', { type: 'object', name }, 'its glTF 1.0 skin is not applied');
  }
  return {
    asset: { version: '2.0' },
    extensionsUsed: old.extensionsUsed.filter((name) => !UPGRADED_EXTENSIONS.includes(name)),
    extensionsRequired: old.extensionsUsed.filter((name) => PACKING_EXTENSION.test(name)),
    ...upgradeData(old),
    ...upgradeLooks(old),
    meshes: upgradeMeshes(old, accessor),
    cameras: listOf(old.cameras, (item) => item),
    nodes: upgradeNodes(old, node),
    scenes: listOf(old.scenes, ({ nodes }) => ({ nodes: nodes.map(node) })),
    scene: optional(old.scene, indexer(old.scenes, 'scene')),
    animations: listOf(old.animations, (item) => upgradeAnimation(item, accessor, node)),
  };
}
