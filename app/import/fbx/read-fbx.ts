import type { Vec3 } from '../../document/vector';
import type { Reader } from '../import-context';
import { Pose } from './animation/pose';
import { readStacks } from './animation/stacks';
import { Materials } from './material/materials';
import { addGeometry } from './mesh/add-geometry';
import type { Reading } from './reading';
import { Fields } from './records/record';
import { readAxes } from './scene/axes';
import { cameraTransform, readLens } from './scene/cameras';
import { FbxDocument, linked, type FbxObject } from './scene/fbx-document';
import { placeNodes, type PlacedNode } from './scene/node-tree';

const UNSUPPORTED = new Map([
  ['Light', 'lights'],
  ['Line', 'lines'],
  ['NurbsCurve', 'NURBS curves'],
  ['Nurb', 'NURBS surfaces'],
  ['Nurbs', 'NURBS surfaces'],
  ['NurbsSurface', 'NURBS surfaces'],
  ['TrimNurbsSurface', 'NURBS surfaces'],
  ['Patch', 'patches'],
  ['Subdiv', 'subdivision surfaces'],
]);

const ABSENCES = {
  hidden: 'it is left out, since the file hides it',
  'coarser level': 'it is left out, since it is a coarser level of detail',
};

/** The views of MotionBuilder's own window, which version 6 files list among their cameras. */
const VIEWPORT_CAMERA = /^Producer /;

/** What a node shows. In version 6 that may be inside the model itself. */
function attributeOf({ isLegacy }: FbxDocument, model: FbxObject): FbxObject | undefined {
  return linked(model, 'Geometry').at(0) ?? linked(model, 'NodeAttribute').at(0) ?? (isLegacy ? model : undefined);
}

async function addCamera(
  { document, pose, nodes, builder, context }: Reading,
  node: PlacedNode,
  camera: FbxObject,
  up: Vec3,
) {
  if (VIEWPORT_CAMERA.test(node.model.name)) return;
  const lens = readLens((await pose.open(camera)).properties, document.isFromBlender);
  const target = nodes.get(linked(node.model, 'Model', 'LookAtProperty')[0]);
  if (lens) builder.addCamera({ name: node.id, transform: cameraTransform(node.world, target?.world, up), ...lens });
  else context.report.add('ignored', { type: 'camera', name: node.id }, 'its field of view is missing or out of range');
}

function reportUnreadMotion({ document, context: { report } }: Reading): void {
  const takes = document.isLegacy ? document.sections.inside('Takes').all('Take') : [];
  if (takes.some((take) => Fields.of(take).find('Model'))) {
    report.add('ignored', report.file, 'animation is not read from FBX 6; export it as FBX 2011 or later');
  }
  for (const { name } of document.all('Constraint')) {
    report.add('ignored', { type: 'object', name }, 'constraints are not applied');
  }
}

export const readFbx: Reader = async (file, builder, context) => {
  const document = new FbxDocument(file.range);
  const { root, ...space } = readAxes(document.settings);
  const stacks = readStacks(document);
  builder.describe({ ...space, animations: stacks.map(({ name, start, end }) => ({ name, start, end })) });

  const pose = new Pose(document, stacks, context.choices);
  const nodes = await placeNodes(document, pose, root);
  const materials = new Materials(document, file.path, builder, context);
  const reading = { document, pose, nodes, materials, builder, context };
  reportUnreadMotion(reading);

  const instances = new Map<FbxObject, PlacedNode[]>();
  for (const node of nodes.values()) {
    const attribute = attributeOf(document, node.model);
    const ignore = (text: string): void => context.report.add('ignored', { type: 'object', name: node.id }, text);
    if (attribute?.type === 'Mesh') {
      if (node.absence) ignore(ABSENCES[node.absence]);
      if (!instances.get(attribute)?.push(node)) instances.set(attribute, [node]);
    } else if (attribute?.type === 'Camera') {
      await addCamera(reading, node, attribute, space.upAxis === 'z' ? [0, 0, 1] : [0, 1, 0]);
    } else if (attribute && UNSUPPORTED.has(attribute.type)) {
      ignore(`${UNSUPPORTED.get(attribute.type)} are not drawn`);
    }
  }

  let done = 0;
  for (const [geometry, users] of instances) {
    context.progress('Reading meshes', done++ / instances.size);
    await addGeometry(reading, geometry, users);
  }
};
