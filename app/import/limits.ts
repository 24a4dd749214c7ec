/** The largest inputs that are read. docs/formats.md lists them. */
export const LIMITS = {
  /** Just under the largest buffer that Electron allocates. It holds for whatever is read or decoded in one piece. */
  bufferBytes: 2000 * 2 ** 20,
  /** Under the longest string that V8 makes. */
  jsonBytes: 500 * 2 ** 20,
  /** All of a file's vertex and index data, once decoded. */
  geometryBytes: 12 * 2 ** 30,
  archiveFiles: 100_000,
  /** Of the files that are read from a model's archives. */
  unpackedBytes: 32 * 2 ** 30,
  /** In one section of an FBX file, and in one of its lists that is not stored as an array. */
  fbxRecords: 10_000_000,
  fbxListItems: 50_000_000,
  /** Of an OBJ, PLY or STL file in text, or of a table of points. */
  lineBytes: 128 * 2 ** 20,
  /** Past this many OBJ groups or STL solids, they are joined. */
  separateGroups: 5000,
  materialLibraries: 1000,
  materialLibraryBytes: 64 * 2 ** 20,
  meshTriangles: 100_000_000,
  meshVertices: 100_000_000,
  meshMaterials: 65_536,
  cloudPoints: 2 ** 27 - 1,
  strandVertices: 100_000_000,
  /** Of a NURBS curve. Programs stop at about half of this. */
  splineOrder: 32,
  instances: 1_000_000,
  nodeDepth: 1024,
  /** USD: prims and properties in one layer; prims on the stage; and references, classes and variants behind one prim. */
  usdSpecs: 8_000_000,
  usdPrims: 4_000_000,
  usdArcs: 1000,
  usdArcDepth: 100,
  /** Further from the origin, products of coordinates overflow a float. */
  coordinate: 1e15,
  imageSide: 32_768,
  texturePixels: 16_384 * 16_384,
  /** As float texels, this is just under `bufferBytes`. */
  environmentPixels: 16_000 * 8000,
} as const;

/** Deflate spends at least two bits on 258 bytes, so a header that promises more from its data is wrong. */
export const BEST_DEFLATE_RATIO = 1032;

/** False too for what is not a number. */
export const isCoordinate = (value: number): boolean => Math.abs(value) <= LIMITS.coordinate;

/** Refuses an amount over its limit. `what` is a plural, such as "triangles in one mesh". */
export function checkLimit(amount: number, limit: number, what: string): void {
  if (amount <= limit) return;
  throw new Error(`it has ${amount.toLocaleString('en')} ${what}, and the limit is ${limit.toLocaleString('en')}`);
}

export function checkImageSize(width: number, height: number, pixelLimit: number): void {
  if (!(width >= 1 && height >= 1)) throw new Error(`it gives its size as ${width} x ${height} pixels`);
  checkLimit(Math.max(width, height), LIMITS.imageSide, 'pixels on a side');
  checkLimit(width * height, pixelLimit, 'pixels');
}
