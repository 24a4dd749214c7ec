import { faceOfEachCorner } from '../mesh/corners';
import type { Geometry } from '../text/sub-mesh';
import type { ElementData } from './element-data';
import { cornerUvs, stripTriangles } from './faces';
import type { Header } from './header';
import { Scalar } from './scalars';

const POSITION_NAMES = ['x y z'];
const NORMAL_NAMES = ['nx ny nz', 'normal_x normal_y normal_z'];
const UV_NAMES = ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'];
const INDEX_NAMES = ['vertex_indices', 'vertex_index'];

export interface PlyMesh extends Geometry {
  /** For each face, which of the header's textures it has. */
  textureNumbers?: Int32Array;
}

/** Asks for all that is of use. The function gives the mesh, once the body is read. */
export function planMesh(header: Header, vertex: ElementData, face: ElementData): () => PlyMesh {
  const isFloats =
    header.format !== 'ascii' && vertex.find(POSITION_NAMES)?.every(({ type }) => type === Scalar.Float32);
  const positions = isFloats
    ? vertex.scalars(Float32Array, POSITION_NAMES, 3)
    : vertex.scalars(Float64Array, POSITION_NAMES, 3);
  if (!positions) throw new Error('its vertices have no x, y and z');
  const indices = face.list(Uint32Array, INDEX_NAMES);
  if (!indices) throw new Error('its faces have no list of vertex_indices');
  const isStrips = face.element.name === 'tristrips';
  const normals = vertex.scalars(Float32Array, NORMAL_NAMES, 3);
  const faceUvs = isStrips ? undefined : face.list(Float32Array, ['texcoord']);
  const vertexUvs = faceUvs ? undefined : vertex.scalars(Float32Array, UV_NAMES, 2);
  const textureNumbers = isStrips ? undefined : face.scalars(Int32Array, ['texnumber'], 1);
  const vertexColors = vertex.colors();
  const faceColors = isStrips ? undefined : face.colors();

  return () => {
    const [listed, sizes] = [indices.items.view(), indices.sizes.view()];
    const mesh: PlyMesh = isStrips
      ? { positions, corners: stripTriangles(listed, sizes) }
      : { positions, corners: listed, faceSizes: sizes, textureNumbers };
    if (normals) mesh.normals = { values: normals };
    if (vertexUvs) mesh.uv0 = { values: vertexUvs };
    if (faceUvs) mesh.uv0 = cornerUvs(faceUvs.items.view(), faceUvs.sizes.view(), listed.length, sizes);
    if (vertexColors) mesh.colors = { values: vertexColors() };
    // MeshLab writes both kinds of colour, with one all over for the kind that was never painted.
    const isPlain = mesh.colors?.values.every((value, i, all) => value === all[i % 4]) ?? true;
    const perFace = isPlain && faceColors?.();
    if (perFace && (!mesh.colors || perFace.some((value, i) => value !== perFace[i % 4]))) {
      mesh.colors = { values: perFace, indices: faceOfEachCorner(listed.length, sizes) };
    }
    return mesh;
  };
}
