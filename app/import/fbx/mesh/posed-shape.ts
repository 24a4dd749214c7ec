import { LIMITS, checkLimit } from '../../limits';
import type { PolygonMesh } from '../../mesh/polygon-mesh';
import type { Reading } from '../reading';
import { Fields } from '../records/record';
import { linked, type FbxObject, type ObjectBody } from '../scene/fbx-document';
import type { PlacedNode } from '../scene/node-tree';
import { activeShapes, addShape } from './blend-shapes';
import type { Faces } from './faces';
import { ATTRIBUTES, layerElements, readChannel } from './layer-elements';
import { readSkin } from './skin';
import { readSmoothing, smoothingLike } from './smoothing';

export type PosedShape = Pick<PolygonMesh, 'positions' | 'normals' | 'smoothing'>;

/** A geometry, opened. Its skin was bound at `node`, the first that uses it. */
export interface OpenMesh extends ObjectBody {
  geometry: FbxObject;
  node: PlacedNode;
  faces: Faces;
  ignore: (text: string) => void;
}

function chooseSkin({ geometry, ignore }: OpenMesh): FbxObject | undefined {
  const deformers = linked(geometry, 'Deformer');
  const skins = deformers.filter(({ type }) => type === 'Skin');
  if (deformers.some(({ type }) => type === 'VertexCacheDeformer')) ignore('its point cache is ignored');
  if (skins.length > 1) ignore('only the first of its skins is applied');
  if (['DualQuaternion', 'Blend'].includes(Fields.of(skins.at(0)?.record).text('SkinningType'))) {
    ignore('its skin is blended linearly, and not by dual quaternions');
  }
  return skins.at(0);
}

/** The vertices and normals, after blend shapes and then the skin have moved them. */
export async function readPosedShape(reading: Reading, mesh: OpenMesh): Promise<PosedShape> {
  const { geometry, fields, faces, node, ignore } = mesh;
  const vertexCount = Math.floor(fields.lengthOf('Vertices') / 3);
  checkLimit(vertexCount, LIMITS.meshVertices, 'vertices in one mesh');
  const [coordinates, stored] = await Promise.all([
    fields.numbers('Vertices', Float64Array),
    readChannel(layerElements(fields, 'LayerElementNormal').at(0), ATTRIBUTES.normals, faces, ignore),
  ]);
  const positions = coordinates.subarray(0, vertexCount * 3);

  const shapes = await activeShapes(reading, geometry, mesh);
  for (const shape of shapes) await addShape(positions, shape);
  // Most exporters leave a shape's normals at zero, so new ones are made.
  const normals = shapes.length > 0 ? undefined : stored;
  const smoothing = normals ? undefined : stored ? smoothingLike(stored, faces) : await readSmoothing(fields, faces);

  const skin = chooseSkin(mesh);
  if (!skin) return { positions, normals, smoothing };
  const blend = await readSkin(reading, skin, node, vertexCount);
  blend.movePositions(positions);
  return { positions, normals: normals && blend.turnedNormals(normals, faces.corners), smoothing };
}
