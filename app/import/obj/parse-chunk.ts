// Our own parser: the libraries for OBJ take the whole file as one string, and make floats of its positions.
import { Byte, lowerCase } from '../text/bytes';
import { tallyLine } from '../text/line-tally';
import { NumberList } from '../text/number-list';
import { endsStatement, type Scanner } from '../text/scanner';
import { scannerOf, type TextRange } from '../text/text-file';
import { FaceParser } from './face-parser';
import type { ObjChunk, StatementKind } from './obj-chunk';

const KINDS = new Map<string, StatementKind>([
  ['o', 'object'],
  ['g', 'group'],
  ['s', 'smoothing'],
  ['usemtl', 'material'],
  ['mtllib', 'library'],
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
  private readonly faces = new FaceParser(3);
  private readonly polylines = new FaceParser(2);
  private readonly marks = new NumberList(Uint32Array);
  private readonly numbers = new Float64Array(8);
  private readonly kinds: StatementKind[] = [];
  private readonly texts: string[] = [];

  parse(scanner: Scanner): ObjChunk {
    const { bytes, end } = scanner;
    const damaged = { count: 0, firstLine: 0 };
    const unknown = { count: 0, firstLine: 0 };
    let isCutOff = false;
    this.faces.begin(bytes.length);
    this.polylines.begin(bytes.length);
    for (; scanner.at < end; scanner.nextLine()) {
      const first = scanner.peek();
      const { at, line } = scanner;
      if (endsStatement(first)) {
        if (first === Byte.Hash && lowerCase(bytes[at + 1]) === Byte.M && scanner.word() === '#mrgb')
          this.mark('paint', scanner.rest());
        continue;
      }
      const letter = lowerCase(first);
      const second = bytes[at + 1];
      let isSound = true;
      if (letter === Byte.F && second <= Byte.Space) {
        scanner.at++;
        isSound = this.faces.read(scanner, this.positions.length, this.uvs.length, this.normals.length);
      } else if (letter === Byte.V && second <= Byte.Space) {
        scanner.at++;
        isSound = this.vertex(scanner);
      } else if (letter === Byte.V && lowerCase(second) === Byte.T && bytes[at + 2] <= Byte.Space) {
        scanner.at += 2;
        isSound = this.attribute(scanner, this.uvs, 2) >= 1;
      } else if (letter === Byte.V && lowerCase(second) === Byte.N && bytes[at + 2] <= Byte.Space) {
        scanner.at += 2;
        isSound = this.attribute(scanner, this.normals, 3) === 3;
      } else if (letter === Byte.L && second <= Byte.Space) {
        scanner.at++;
        isSound = this.polylines.read(scanner, this.positions.length, this.uvs.length, this.normals.length);
      } else if (!this.statement(scanner) && unknown.count++ === 0) {
        unknown.firstLine = line;
      }
      if (isSound) continue;
      tallyLine(damaged, line);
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

  private statement(scanner: Scanner): boolean {
    const keyword = scanner.word();
    const text = scanner.rest();
    const kind = KINDS.get(keyword);
    if (kind === 'points') {
      if (this.kinds.at(-1) !== kind) this.mark(kind, '');
    } else if (kind) {
      this.mark(kind, text);
    }
    return kind !== undefined || WITHOUT_EFFECT.has(keyword);
  }

  private mark(kind: StatementKind, text: string): void {
    this.kinds.push(kind);
    this.texts.push(text);
    this.marks.push(this.faces.count);
    this.marks.push(this.faces.corners);
    this.marks.push(this.positions.length / 3);
    this.marks.push(this.polylines.count);
    this.marks.push(this.polylines.corners);
  }

  private takeLists(): Omit<ObjChunk, 'lines' | 'sawDecimalComma' | 'damaged' | 'unknown' | 'isCutOff'> {
    return {
      positions: this.positions.take(),
      colors: this.colors.take(),
      uvs: this.uvs.take(),
      normals: this.normals.take(),
      ...this.faces.take(),
      polylines: this.polylines.take(),
      statements: { kinds: this.kinds.splice(0), texts: this.texts.splice(0), marks: this.marks.take() },
    };
  }
}

/** Kept from chunk to chunk: fresh memory costs a page fault for every few lines. */
const parser = new ChunkParser();

export function parseObjChunk(text: TextRange): ObjChunk {
  return parser.parse(scannerOf(text));
}
