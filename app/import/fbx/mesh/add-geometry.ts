import { multiply } from '../../../document/affine';
import { counted } from '../../../document/counted';
import type { UvSet } from '../../../document/material';
import { UV_NAMES } from '../../cache-layout';
import { LIMITS, checkLimit } from '../../limits';
import type { PolygonMesh } from '../../mesh/polygon-mesh';
import { legacyTextures } from '../material/legacy-textures';
import type { Reading } from '../reading';
import { linked, type FbxObject } from '../scene/fbx-document';
import type { PlacedNode } from '../scene/node-tree';
import { readFaces } from './faces';
import { ATTRIBUTES, layerElements, readChannel, readFaceNumbers } from './layer-elements';
import { readPosedShape, type OpenMesh } from './posed-shape';
import { readVertexColors } from './vertex-colors';

type Surface = Pick<PolygonMesh, 'materials' | 'faceMaterials' | (typeof UV_NAMES)[number] | 'colors'>;

/** Materials belong to the nodes, so the instances of one geometry may differ in them. */
function groupByMaterials(nodes: PlacedNode[]): PlacedNode[][] {
  const numbers = new Map<FbxObject, number>();
  const numberOf = (material: FbxObject) => numbers.get(material) ?? numbers.set(material, numbers.size).size - 1;
  const groups = new Map<string, PlacedNode[]>();
  for (const node of nodes) {
    const key = linked(node.model, 'Material').map(numberOf).join();
    if (!groups.get(key)?.push(node)) groups.set(key, [node]);
  }
  return [...groups.values()];
}

async function readFaceMaterials(
  { context }: Reading,
  mesh: OpenMesh,
  count: number,
): Promise<Uint16Array | undefined> {
  const element = layerElements(mesh.fields, 'LayerElementMaterial').at(0);
  if (!element || count < 2) return undefined;
  const stated = await readFaceNumbers(element, 'Materials', mesh.faces.sizes.length);
  const slots = new Uint16Array(stated.length);
  let strays = 0;
  stated.forEach((slot, face) => (slot < count ? (slots[face] = slot) : strays++));
  if (strays > 0) {
    const text = `the first material stands in on ${counted(strays, 'face')} with none`;
    context.report.add('repaired', { type: 'mesh', name: mesh.node.model.name }, text);
  }
  return slots;
}

async function readSurface(reading: Reading, mesh: OpenMesh, model: FbxObject): Promise<Surface> {
  const { fields, faces, ignore } = mesh;
  const objects = linked(model, 'Material');
  checkLimit(objects.length, LIMITS.meshMaterials, 'materials on one mesh');
  const faceMaterials = await readFaceMaterials(reading, mesh, objects.length);
  const textures = await legacyTextures(model, fields, faceMaterials);
  const looks = objects.map((material, slot) => reading.materials.read(material, textures.get(slot)));

  // A texture names its UV set, and one whose name the mesh lacks takes the first.
  const uvSets = layerElements(fields, 'LayerElementUV');
  const setNamed = (name: string): number =>
    Math.max(
      uvSets.findIndex((set) => set.text('Name') === name),
      0,
    );
  const used = [...new Set(looks.flatMap(({ uses }) => uses.map(({ uvName }) => setNamed(uvName))))].sort(
    (a, b) => a - b,
  );
  if (used.length > UV_NAMES.length)
    ignore('its textures use more than four UV sets, and the first stands in for the others');
  const kept = used.length > 0 ? used.slice(0, UV_NAMES.length) : [0];
  const channels = await Promise.all(kept.map((set) => readChannel(uvSets[set], ATTRIBUTES.uvs, faces, ignore)));
  const [uv0, uv1, uv2, uv3] = channels;
  const uvSetNamed = (name: string) => Math.max(kept.indexOf(setNamed(name)), 0) as UvSet;

  const isTextured = looks.some(({ uses }) => uses.some(({ role }) => role === 'baseColor'));
  const colors = await readVertexColors(fields, faces, isTextured, ignore);
  const materials = looks.map((look) => reading.materials.idOf(look, uvSetNamed));
  if (materials.length === 0) materials.push(reading.builder.defaultMaterial(colors !== undefined));
  return { materials, faceMaterials, uv0, uv1, uv2, uv3, colors };
}

/** Adds one geometry, with each of `nodes` that is shown as an instance. */
export async function addGeometry(reading: Reading, geometry: FbxObject, nodes: PlacedNode[]): Promise<void> {
  const shown = nodes.filter(({ absence }) => !absence);
  if (shown.length === 0) return;
  const { name } = nodes[0].model;
  const ignore = (text: string): void => reading.context.report.add('ignored', { type: 'mesh', name }, text);
  const body = await reading.pose.open(geometry);
  const faces = await readFaces(body.fields);
  if (faces.sizes.length === 0) return ignore('it has no faces');
  if (body.fields.number('Smoothness') && body.fields.number('PreviewDivisionLevels')) ignore('it is not subdivided');

  const mesh = { ...body, geometry, node: nodes[0], faces, ignore };
  const shape = await readPosedShape(reading, mesh);
  for (const group of groupByMaterials(shown)) {
    const surface = await readSurface(reading, mesh, group[0].model);
    await reading.builder.addPolygons(
      name,
      { ...shape, ...surface, corners: faces.corners, faceSizes: faces.sizes },
      group.map(({ id, world, geometric }) => ({ id, transform: multiply(world, geometric) })),
    );
  }
}
