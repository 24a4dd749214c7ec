import { NumberList } from '../text/number-list';
import { endsStatement } from '../text/scanner';
import { scannerOf, type TextRange } from '../text/text-file';

/** Some lines of an ASCII PLY file. Which element they are of depends on all the lines before, so that is left open. */
export interface PlyChunk {
  numbers: Float64Array;
  /** How many numbers each line has, or -1 if it has other words. */
  lineSizes: Int32Array;
  sawDecimalComma: boolean;
}

/** Kept from chunk to chunk: fresh memory costs a page fault for every few lines. */
const scratch = new NumberList(Float64Array);

export function parsePlyChunk(text: TextRange): PlyChunk {
  const scanner = scannerOf(text);
  const lineSizes = new NumberList(Int32Array);
  // A number takes two bytes at least.
  const numbers = scratch.reserve(Math.ceil(scanner.bytes.length / 2));
  let count = 0;
  for (; scanner.at < scanner.end; scanner.nextLine()) {
    const size = scanner.numbers(numbers, count, numbers.length - count);
    const isSound = endsStatement(scanner.peek());
    lineSizes.reserve(1)[lineSizes.length++] = isSound ? size : -1;
    if (isSound) count += size;
  }
  return { numbers: numbers.slice(0, count), lineSizes: lineSizes.take(), sawDecimalComma: scanner.sawDecimalComma };
}
