// Our own parser: the libraries for PLY take the whole file at once, and make an object or an array of each row.
import { parse } from 'node:path';
import { IDENTITY } from '../../document/affine';
import { subRange } from '../files/file-range';
import type { ImportContext, OpenFile, Reader } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import { DEFAULT_FACTORS } from '../material/material-request';
import type { PolygonMesh } from '../mesh/polygon-mesh';
import { SiblingNames } from '../names';
import type { SceneBuilder } from '../scene-builder';
import { statedUnit } from '../text/stated-units';
import type { Geometry } from '../text/sub-mesh';
import { textOf } from '../text/text-file';
import { COLORS_UNDER_TEXTURE } from '../text/vertex-colors';
import { counted, quote } from '../wording';
import { ElementData } from './element-data';
import { cornerUvs, faceChannel, stripTriangles } from './faces';
import { checkCounts, readHeader, type Header } from './header';
import { readBinaryBody, readTextBody } from './read-body';
import { RowReader } from './row-reader';
import { Scalar } from './scalars';

const POSITION_NAMES = ['x y z'];
const NORMAL_NAMES = ['nx ny nz', 'normal_x normal_y normal_z'];
const UV_NAMES = ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'];
const INDEX_NAMES = ['vertex_indices', 'vertex_index'];
/** Nearly every coloured scan has an alpha, and none means it as opacity. */
const NOT_WORTH_REPORTING = ['alpha', 'diffuse_alpha', 'a'];
const MOST_NAMES_SHOWN = 8;

interface PlyMesh extends Geometry {
  /** For each face, which of the header's textures it has. */
  textureNumbers?: Int32Array;
}

/** Asks for all that is of use. The function gives the mesh, once the body is read. */
function planMesh(header: Header, vertex: ElementData, face: ElementData): () => PlyMesh {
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
      mesh.colors = faceChannel(perFace, listed.length, sizes);
    }
    return mesh;
  };
}

function reportUnused(header: Header, read: ElementData[], { report }: ImportContext): void {
  const listed = (names: string[]): string =>
    names.slice(0, MOST_NAMES_SHOWN).map(quote).join(', ') + (names.length > MOST_NAMES_SHOWN ? ' and more' : '');
  for (const data of read) {
    const names = data.unused().filter((name) => !NOT_WORTH_REPORTING.includes(name));
    if (names.length > 0)
      report.add('ignored', report.file, `${data.element.name} properties that are not used: ${listed(names)}`);
  }
  const others = header.elements.filter(
    (element) => element.count > 0 && !read.some((data) => data.element === element),
  );
  if (others.length > 0)
    report.add('ignored', report.file, `elements that are not used: ${listed(others.map(({ name }) => name))}`);
}

function withMaterials(
  { textureNumbers, ...mesh }: PlyMesh,
  { file, comments }: { file: OpenFile; comments: string[] },
  builder: SceneBuilder,
  { report, sideFiles }: ImportContext,
): PolygonMesh {
  const references = comments.flatMap((comment) => /^TextureFile\s+"?([^"]+)/i.exec(comment)?.[1] ?? []);
  if (references.length > 0 && !mesh.uv0)
    report.add('ignored', report.file, 'it names a texture, but has no texture coordinates');
  if (references.length === 0 || !mesh.uv0)
    return { ...mesh, materials: [builder.defaultMaterial(mesh.colors !== undefined)] };

  checkLimit(references.length, LIMITS.meshMaterials - 1, 'textures');
  const images = references
    .slice(0, textureNumbers ? undefined : 1)
    .map((reference) => ({ reference, from: file.path }));
  if (mesh.colors && sideFiles.exists(references[0], file.path)) {
    report.add('assumed', report.file, COLORS_UNDER_TEXTURE);
    mesh.colors = undefined;
  }
  const fallback = mesh.colors ? {} : { baseColor: DEFAULT_FACTORS.baseColor };
  const materials = images.map((image) =>
    builder.addMaterial({
      name: parse(image.reference).name,
      baseColor: [1, 1, 1],
      maps: { baseColor: { images: [image], fallback } },
    }),
  );
  if (!textureNumbers) return { ...mesh, materials };
  const faceMaterials = new Uint16Array(
    textureNumbers.map((number) => (number >= 0 && number < images.length ? number : images.length)),
  );
  if (faceMaterials.includes(images.length)) materials.push(builder.defaultMaterial(mesh.colors !== undefined));
  return { ...mesh, materials, faceMaterials };
}

export const readPly: Reader = async (file, builder, context) => {
  const { report } = context;
  const text = textOf(file.range);
  const header = readHeader(text);
  checkCounts(header, text);
  const metresPerUnit = statedUnit(header.comments.join('\n'));
  if (metresPerUnit) builder.describe({ metresPerUnit });

  const [vertices, faces, strips] = ['vertex', 'face', 'tristrips'].map((name) =>
    header.elements.find((element) => element.name === name && element.count > 0),
  );
  const surface = faces ?? strips;
  if (!surface) {
    if (vertices)
      report.add(
        'ignored',
        report.file,
        `it has ${counted(vertices.count, 'point')} and no faces; points are not rendered`,
      );
    return;
  }
  if (!vertices) throw new Error('it has faces, but no vertices');
  checkLimit(vertices.count, LIMITS.meshVertices, 'vertices in one mesh');
  checkLimit(surface.count, LIMITS.meshTriangles, 'faces in one mesh');

  const read = [new ElementData(vertices), new ElementData(surface)];
  const finishMesh = planMesh(header, read[0], read[1]);
  reportUnused(header, read, context);
  const readers = header.elements.map((element) => {
    const targets = read.find((data) => data.element === element)?.targets;
    return new RowReader(element, targets ?? new Map(), header.format);
  });
  if (header.format === 'ascii') await readTextBody(text, header.lines, readers, context);
  else readBinaryBody(subRange(text.range, header.bytes), readers, context);

  const { name } = parse(file.path);
  const mesh = withMaterials(finishMesh(), { file, comments: header.comments }, builder, context);
  await builder.addPolygons(name, mesh, [{ id: new SiblingNames().idOf(name), transform: IDENTITY }]);
};
