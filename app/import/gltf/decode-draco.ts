import type { DataType, Decoder, DecoderModule, PointCloud } from 'draco3d';
import { loadDraco } from '../decoders';
import { reasonOf } from '../import-error';
import { load, type Bytes } from './buffers';
import { componentBytes, storedValues, toFloats, type ComponentType, type Elements, type Encoding } from './components';

export interface DracoJob {
  data: Bytes;
  /** `id` is the attribute's number in the Draco data. */
  attributes: (Encoding & { semantic: string; id: number })[];
}

/** The byte of a Draco header that is 0 for a point cloud, and 1 for a mesh. */
const GEOMETRY_TYPE_AT = 7;

export interface DracoMesh {
  /** Empty for a point cloud. */
  indices: Uint32Array;
  attributes: Record<string, Elements>;
}

function dataType(draco: DecoderModule, type: ComponentType): DataType {
  const { DT_INT8, DT_UINT8, DT_INT16, DT_UINT16, DT_UINT32, DT_FLOAT32 } = draco;
  return { 5120: DT_INT8, 5121: DT_UINT8, 5122: DT_INT16, 5123: DT_UINT16, 5125: DT_UINT32, 5126: DT_FLOAT32 }[type];
}

/** Has `fill` write into Draco's memory, and copies that out. */
function copyOut(draco: DecoderModule, size: number, fill: (size: number, address: number) => void): Uint8Array {
  const address = draco._malloc(size);
  if (address === 0) throw new Error('it is too large to decode');
  try {
    // What Draco cannot convert it leaves unwritten.
    draco.HEAPU8.fill(0, address, address + size);
    fill(size, address);
    return draco.HEAPU8.slice(address, address + size);
  } finally {
    draco._free(address);
  }
}

function extract(draco: DecoderModule, decoder: Decoder, mesh: PointCloud, wanted: DracoJob['attributes']): DracoMesh {
  const attributes = wanted.map(({ semantic, id, ...encoding }): [string, Elements] => {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    if (!('ptr' in attribute && attribute.ptr)) throw new Error(`attribute ${id} is missing`);
    const size = attribute.num_components();
    const type = encoding.componentType;
    const bytes = copyOut(draco, mesh.num_points() * size * componentBytes(type), (...target) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, dataType(draco, type), ...target),
    );
    return [semantic, { values: toFloats(storedValues(type, bytes), encoding), size }];
  });
  if (!(mesh instanceof draco.Mesh)) return { indices: new Uint32Array(), attributes: Object.fromEntries(attributes) };
  const indices = copyOut(draco, mesh.num_faces() * 3 * Uint32Array.BYTES_PER_ELEMENT, (...target) =>
    decoder.GetTrianglesUInt32Array(mesh, ...target),
  );
  return { indices: new Uint32Array(indices.buffer), attributes: Object.fromEntries(attributes) };
}

/** Decodes one compressed primitive, as a list of triangles or as points. */
export async function decodeDraco({ data, attributes }: DracoJob): Promise<DracoMesh> {
  const draco = await loadDraco();
  const bytes = new Int8Array(load(data).buffer);
  const isCloud = bytes[GEOMETRY_TYPE_AT] === 0;
  const [decoder, buffer] = [new draco.Decoder(), new draco.DecoderBuffer()];
  const mesh = isCloud ? new draco.PointCloud() : new draco.Mesh();
  try {
    buffer.Init(bytes, bytes.length);
    const status =
      mesh instanceof draco.Mesh
        ? decoder.DecodeBufferToMesh(buffer, mesh)
        : decoder.DecodeBufferToPointCloud(buffer, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    return extract(draco, decoder, mesh, attributes);
  } catch (cause) {
    throw new Error(`its mesh data is damaged (Draco: ${reasonOf(cause)})`, { cause });
  } finally {
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
  }
}
