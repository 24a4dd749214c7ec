import { open } from 'node:fs/promises';

const SAMPLE_BYTES = 16_384;
/** Three numbers or more, with nothing but separators and quotes around them. */
function isRowOfNumbers(line: string): boolean {
  return /^[-+.,;|"\de\s]+$/i.test(line) && (line.match(/\d[.\d]*/g)?.length ?? 0) >= 3;
}

/** Whether most of a text file's first lines are rows of numbers, as a cloud's are and a licence's are not. */
export async function isTableOfNumbers(path: string): Promise<boolean> {
  let file;
  try {
    file = await open(path);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SAMPLE_BYTES));
    // Without its zero bytes, UTF-16 reads well enough.
    const lines = buffer
      .toString('latin1', 0, bytesRead)
      .replaceAll('\0', '')
      .split(/[\r\n]+/);
    const filled = lines.filter((line) => line.trim());
    return filled.filter(isRowOfNumbers).length > filled.length / 2;
  } catch {
    return false;
  } finally {
    await file?.close();
  }
}
