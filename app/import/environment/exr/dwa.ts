// DWAA and DWAB. Rules in each chunk sort the channels, by name and type, into lossy, run-length and zlib ones.
import { PIXEL_TYPES, bytesOf, sampleWords, type Block, type Channel, type Plane } from './block';
import { Cursor, DAMAGED } from './cursor';
import { decodeCosines } from './dwa-cosines';
import { decodeHuffman } from './huffman';
import { expandRuns, inflate, sumDifferences } from './simple-codecs';

/** In the order of their codes. */
const SCHEMES = ['zlib', 'cosines', 'runs'] as const;
const VERSION = 2;
const AC_IS_HUFFMAN = 0;

interface Rule {
  /** A channel's name after its last dot. */
  suffix: string;
  anyCase: boolean;
  type: Channel['type'];
  scheme: (typeof SCHEMES)[number];
  /** 0 to 2 for red, green and blue, and else -1. */
  component: number;
}

function readRules(cursor: Cursor): Rule[] {
  const rules: Rule[] = [];
  while (cursor.left > 0) {
    const [suffix, flags, type] = [cursor.name(), cursor.uint8(), PIXEL_TYPES[cursor.uint8()]];
    const scheme = SCHEMES[(flags >> 2) & 3];
    if (!scheme) throw new Error(DAMAGED);
    rules.push({ suffix, anyCase: (flags & 1) === 1, type, scheme, component: (flags >> 4) - 1 });
  }
  return rules;
}

/** `colors` holds the red, green and blue planes of each layer that has all three. They are not among `cosines`. */
function sortPlanes(planes: Plane[], rules: Rule[]): Record<Rule['scheme'], Plane[]> & { colors: Plane[][] } {
  const sorted: Record<Rule['scheme'], Plane[]> = { zlib: [], cosines: [], runs: [] };
  const layers = new Map<string, Plane[]>();
  for (const plane of planes) {
    const { name, type } = plane.channel;
    const layer = name.slice(0, name.lastIndexOf('.') + 1);
    const suffix = name.slice(layer.length);
    const rule = rules.findLast(
      (rule) =>
        rule.type === type &&
        (rule.anyCase ? rule.suffix.toLowerCase() === suffix.toLowerCase() : rule.suffix === suffix),
    );
    sorted[rule?.scheme ?? 'zlib'].push(plane);
    const components = layers.get(layer) ?? [];
    if (rule?.scheme === 'cosines' && rule.component >= 0) components[rule.component] = plane;
    layers.set(layer, components);
  }
  const sampling = ({ channel }: Plane): string => `${channel.xSampling} ${channel.ySampling}`;
  const colors = [...layers.values()]
    .map(([red, green, blue]) => [red, green, blue])
    .filter((trio) => trio.every((plane) => plane && sampling(plane) === sampling(trio[0])));
  const inColors = new Set(colors.flat());
  return { ...sorted, colors, cosines: sorted.cosines.filter((plane) => !inColors.has(plane)) };
}

const totalBytes = (planes: Plane[]): number => planes.reduce((sum, { words }) => sum + words.byteLength, 0);

function unpackZlibPlanes(packed: Buffer, planes: Plane[]): void {
  const cursor = new Cursor(inflate(packed, totalBytes(planes)));
  for (const { words } of planes) bytesOf(words).set(cursor.take(words.byteLength));
}

/** A plane holds the first byte of each sample, then the second byte of each, and so on. */
function unpackRunPlanes(packed: Buffer, planes: Plane[]): void {
  const size = totalBytes(planes);
  const cursor = new Cursor(expandRuns(inflate(packed, 2 * size), size));
  for (const { channel, words } of planes) {
    const bytes = bytesOf(words);
    const sampleBytes = 2 * sampleWords(channel);
    for (let byte = 0; byte < sampleBytes; byte++) {
      const source = cursor.take(bytes.length / sampleBytes);
      for (let i = 0; i < source.length; i++) bytes[i * sampleBytes + byte] = source[i];
    }
  }
}

export function unpackDwa(packed: Buffer, block: Block): void {
  const cursor = new Cursor(packed);
  const sizes = Array.from({ length: 11 }, () => cursor.uint64());
  const [version, , zlibBytes, acBytes, dcBytes, runBytes, , , acCount, dcCount, acCoding] = sizes;
  if (version !== VERSION) throw new Error(`it has version ${version} of DWA compression, which is not read`);
  const { zlib, cosines, runs, colors } = sortPlanes(
    block.planes,
    readRules(new Cursor(cursor.take(cursor.uint16() - 2))),
  );
  const [zlibData, acData, dcData, runData] = [zlibBytes, acBytes, dcBytes, runBytes].map((size) => cursor.take(size));
  const squares = block.planes.length * Math.ceil(block.width / 8) * Math.ceil(block.height / 8);
  if (dcCount > squares || acCount > 63 * dcCount) throw new Error(DAMAGED);

  if (totalBytes(zlib) > 0) unpackZlibPlanes(zlibData, zlib);
  if (totalBytes(runs) > 0) unpackRunPlanes(runData, runs);
  const groups = [...colors, ...cosines.map((plane) => [plane])];
  if (totalBytes(groups.flat()) === 0) return;
  const ac = new Uint16Array(acCount);
  if (acCoding === AC_IS_HUFFMAN) decodeHuffman(acData, ac);
  else bytesOf(ac).set(inflate(acData, ac.byteLength));
  const coefficients = { ac, acUsed: 0, dc: sumDifferences(inflate(dcData, 2 * dcCount)), dcUsed: 0 };
  for (const planes of groups) decodeCosines(coefficients, planes);
}
