import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { messageOf } from '../../../protocol/rpc';

const count = z.int().positive();

/** Paths start from the list's folder. The scene is seen through its first camera. */
const REFERENCE_CASE = z.object({
  name: z.string(),
  scene: z.string(),
  /** A map's path, or R,G,B. */
  env: z.string(),
  width: count,
  height: count,
  bounces: count,
  /** An EXR. */
  reference: z.string(),
  check_spp: count.min(2),
});
export type ReferenceCase = z.infer<typeof REFERENCE_CASE>;

/** Those named, or all if none is. */
export async function readCases(file: string, names: string[]): Promise<ReferenceCase[]> {
  try {
    const cases = REFERENCE_CASE.array().parse(JSON.parse(await readFile(file, 'utf8')));
    const known = cases.map(({ name }) => name);
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined) throw new Error(`it has no case "${unknown}", only ${known.join(', ')}`);
    return cases.filter(({ name }) => names.length === 0 || names.includes(name));
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause).replace(/\s+/g, ' ') : messageOf(cause);
    throw new Error(`Cannot use ${file}: ${problem}`, { cause });
  }
}
