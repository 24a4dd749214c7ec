// Our own parser: the libraries for OBJ take the whole file as one string, and make floats of its positions.
import { NumberList } from '../text/number-list';
import { CASE_BIT, endsStatement, endsWord, isDigit, type Scanner } from '../text/scanner';
import { scannerOf, type TextRange } from '../text/text-file';
import { ABSENT, RELATIVE_BIAS, type ObjChunk, type StatementKind } from './obj-chunk';

const [SPACE, HASH, PLUS, MINUS, SLASH, ZERO, F, M, N, T, V] = Buffer.from(' #+-/0fMntv');
/** Past any count that the limits allow, so an index this large points at nothing. */
const LARGEST_INDEX = 2 ** 29;

const KINDS = new Map<string, StatementKind>([
  ['o', 'object'],
  ['g', 'group'],
  ['s', 'smoothing'],
  ['usemtl', 'material'],
  ['mtllib', 'library'],
  ['l', 'lines'],
  ['p', 'points'],
  ['curv', 'free-form curves'],
  ['surf', 'free-form surfaces'],
]);
/** The details of free-form geometry, and hints to renderers of the past. */
const WITHOUT_EFFECT = new Set(
  'vp cstype deg bmat step curv2 parm trim hole scrv sp end con mg ctech stech bevel c_interp d_interp lod'.split(' '),
);

class ChunkParser {
  private readonly positions = new NumberList(Float64Array);
  private readonly colors = new NumberList(Float32Array);
  private readonly uvs = new NumberList(Float32Array);
  private readonly normals = new NumberList(Float32Array);
  private readonly vertexIndices = new NumberList(Int32Array);
  private readonly uvIndices = new NumberList(Int32Array);
  private readonly normalIndices = new NumberList(Int32Array);
  private readonly faceSizes = new NumberList(Uint32Array);
  private readonly marks = new NumberList(Uint32Array);
  private readonly numbers = new Float64Array(8);
  private kinds: StatementKind[] = [];
  private texts: string[] = [];
  private hasRelativeIndices = false;

  parse(scanner: Scanner): ObjChunk {
    const { bytes, end } = scanner;
    const damaged = { count: 0, firstLine: 0 };
    const unknown = { count: 0, firstLine: 0 };
    let isCutOff = false;
    for (; scanner.at < end; scanner.nextLine()) {
      const first = scanner.peek();
      const { at, line } = scanner;
      if (endsStatement(first)) {
        if (first === HASH && bytes[at + 1] === M && scanner.word() === '#mrgb') this.mark('paint', scanner.rest());
        continue;
      }
      const letter = first | CASE_BIT;
      const second = bytes[at + 1];
      let isSound = true;
      if (letter === F && second <= SPACE) {
        scanner.at++;
        isSound = this.face(scanner);
      } else if (letter === V && second <= SPACE) {
        scanner.at++;
        isSound = this.vertex(scanner);
      } else if (letter === V && (second | CASE_BIT) === T && bytes[at + 2] <= SPACE) {
        scanner.at += 2;
        isSound = this.attribute(scanner, this.uvs, 2) >= 1;
      } else if (letter === V && (second | CASE_BIT) === N && bytes[at + 2] <= SPACE) {
        scanner.at += 2;
        isSound = this.attribute(scanner, this.normals, 3) === 3;
      } else if (!this.statement(scanner) && unknown.count++ === 0) {
        unknown.firstLine = line;
      }
      if (isSound) continue;
      if (damaged.count++ === 0) damaged.firstLine = line;
      scanner.rest();
      isCutOff = scanner.at === end;
    }
    return {
      ...this.takeLists(),
      lines: scanner.line,
      sawDecimalComma: scanner.sawDecimalComma,
      damaged,
      unknown,
      isCutOff,
    };
  }

  /** A vertex that cannot be read keeps its place, so that later indices still hold. */
  private vertex(scanner: Scanner): boolean {
    const { positions, colors } = this;
    const first = positions.length;
    const values = positions.reserve(7);
    const count = scanner.numbers(values, first, 7);
    positions.length += 3;
    if (count < 3) values.fill(NaN, first, first + 3);
    // A fourth number alone is a weight, which only free-form geometry uses.
    if (count >= 6) {
      colors.padTo((first / 3) * 4, NaN);
      const rgba = colors.reserve(4);
      for (let k = 0; k < 3; k++) rgba[colors.length + k] = values[first + 3 + k];
      colors.length += 4;
    }
    return count >= 3;
  }

  private attribute(scanner: Scanner, list: NumberList<Float32Array>, size: number): number {
    const { numbers } = this;
    const count = scanner.numbers(numbers, 0, size);
    const values = list.reserve(size);
    for (let k = 0; k < size; k++) values[list.length++] = k < count ? numbers[k] : 0;
    return count < size && !endsStatement(scanner.peek()) ? 0 : count;
  }

  private face(scanner: Scanner): boolean {
    const { vertexIndices, uvIndices, normalIndices } = this;
    const { bytes } = scanner;
    const first = vertexIndices.length;
    let isSound = true;
    let firstSlashes = 0;
    while (isSound && !endsStatement(scanner.peek())) {
      const corner = vertexIndices.length;
      let slashes = 0;
      isSound = this.index(scanner, vertexIndices, corner, this.positions.length, 3);
      if (bytes[scanner.at] === SLASH) {
        scanner.at++;
        slashes += this.index(scanner, uvIndices, corner, this.uvs.length, 2) ? 2 : 1;
        if (bytes[scanner.at] === SLASH) {
          scanner.at++;
          slashes += this.index(scanner, normalIndices, corner, this.normals.length, 3) ? 2 : 1;
        }
      }
      if (corner === first) firstSlashes = slashes;
      // Corners may differ in form, but a lesser one at the very end of the file was cut off.
      isSound &&= endsWord(bytes[scanner.at]) && (scanner.at < scanner.end || slashes >= firstSlashes);
    }
    const size = vertexIndices.length - first;
    if (isSound && size >= 3) {
      this.faceSizes.reserve(1)[this.faceSizes.length++] = size;
      return true;
    }
    for (const list of [vertexIndices, uvIndices, normalIndices]) list.length = Math.min(list.length, first);
    return false;
  }

  /** Reads an index, if there is one, as that of `corner`. So far the chunk has `held` numbers of `size` to an item. */
  private index(scanner: Scanner, list: NumberList<Int32Array>, corner: number, held: number, size: number): boolean {
    const { bytes } = scanner;
    let { at } = scanner;
    const sign = bytes[at];
    if (sign === MINUS || sign === PLUS) at++;
    let byte = bytes[at];
    if (!isDigit(byte)) return false;
    let index = 0;
    for (; isDigit(byte); byte = bytes[++at]) {
      index = index < LARGEST_INDEX >> 3 ? index * 10 + (byte - ZERO) : LARGEST_INDEX;
    }
    scanner.at = at;

    if (list.length < corner) list.padTo(corner, ABSENT);
    const isRelative = sign === MINUS && index > 0;
    if (isRelative) this.hasRelativeIndices = true;
    list.reserve(1)[list.length++] = isRelative ? held / size - index - RELATIVE_BIAS : index - 1;
    return true;
  }

  private statement(scanner: Scanner): boolean {
    const keyword = scanner.word();
    const text = scanner.rest();
    const kind = KINDS.get(keyword);
    if (kind === 'lines' || kind === 'points') {
      if (this.kinds.at(-1) !== kind) this.mark(kind, '');
    } else if (kind) {
      this.mark(kind, text);
    }
    return kind !== undefined || WITHOUT_EFFECT.has(keyword);
  }

  private mark(kind: StatementKind, text: string): void {
    this.kinds.push(kind);
    this.texts.push(text);
    this.marks.push(this.faceSizes.length);
    this.marks.push(this.vertexIndices.length);
    this.marks.push(this.positions.length / 3);
  }

  private takeLists(): Omit<ObjChunk, 'lines' | 'sawDecimalComma' | 'damaged' | 'unknown' | 'isCutOff'> {
    const faces = this.faceSizes.length;
    if (this.vertexIndices.length === faces * 3) this.faceSizes.length = 0;
    return {
      positions: this.positions.take(),
      colors: this.colors.take(),
      uvs: this.uvs.take(),
      normals: this.normals.take(),
      vertexIndices: this.vertexIndices.take(),
      uvIndices: this.uvIndices.take(),
      normalIndices: this.normalIndices.take(),
      hasRelativeIndices: this.hasRelativeIndices,
      faces,
      faceSizes: this.faceSizes.take(),
      statements: { kinds: this.kinds, texts: this.texts, marks: this.marks.take() },
    };
  }
}

export function parseObjChunk(text: TextRange): ObjChunk {
  return new ChunkParser().parse(scannerOf(text));
}
