// Damages a sample file at random, with a fixed seed. `npm run fuzz` runs many more rounds.
import { expect } from 'vitest';
import { importScene } from '..';
import { scratchFolder } from './tiny-files';

const ROUNDS = Number(process.env.TESSERA_FUZZ_ROUNDS ?? 150);
const SEED = Number(process.env.TESSERA_FUZZ_SEED ?? 1);
/** Far over the time that any small file takes, however busy the machine. */
const HANG_SECONDS = 10;
const WORDS = [0, 1, 0x7f, 0xff, 0xffff, 0x7fff_ffff, 0x8000_0000, 0xffff_ffff, 0x7fc0_0000, 0x7f80_0000];
const TOKENS = ['0', '-1', '1e999', 'nan', '4294967296', '99999999999', '', '\n', '"', '{', '}', '(', '[', '/', '\\'];

type Random = (below: number) => number;

function seeded(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

const spliced = (bytes: Buffer, at: number, removed: number, added: Uint8Array): Buffer =>
  Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);

const MUTATIONS: ((bytes: Buffer, at: number, random: Random) => Buffer)[] = [
  (bytes, at, random) => spliced(bytes, at, 1, Buffer.of(bytes[at] ^ (1 << random(8)))),
  (bytes, at, random) => spliced(bytes, at, 1, Buffer.of(random(256))),
  (bytes, at, random) => spliced(bytes, at, 4, new Uint8Array(Uint32Array.of(WORDS[random(WORDS.length)]).buffer)),
  (bytes, at, random) => spliced(bytes, at, random(32), Buffer.of()),
  (bytes, at, random) => spliced(bytes, at, 0, bytes.subarray(random(bytes.length)).subarray(0, random(64))),
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at, random) => {
    const number = /-?[\d.]+/.exec(bytes.toString('latin1', at));
    return number
      ? spliced(bytes, at + number.index, number[0].length, Buffer.from(TOKENS[random(TOKENS.length)]))
      : bytes;
  },
];

/** A refusal is a plain Error, or one of our own kinds. JavaScript's own kinds mean that a check is missing. */
function isCrash(error: unknown): boolean {
  const cause: unknown = error instanceof Error && error.name === 'ImportError' ? error.cause : error;
  return !(cause instanceof Error) || cause.name !== 'Error' || cause.message === '';
}

/** Fails if `read` crashes or hangs on a damaged copy of `sample`. It must accept the sample itself. */
export async function fuzz(sample: Uint8Array | string, read: (bytes: Buffer) => unknown): Promise<void> {
  const original = Buffer.from(sample);
  await read(Buffer.from(original));
  const faults: string[] = [];
  for (let round = 0; round < ROUNDS && faults.length < 5; round++) {
    const random = seeded(Math.imul(SEED, 0x9e37_79b9) + Math.imul(round, 0x85eb_ca6b));
    let bytes: Buffer = original;
    for (let left = 1 + random(3); left > 0; left--) {
      bytes = MUTATIONS[random(MUTATIONS.length)](bytes, random(bytes.length), random);
    }
    const before = process.cpuUsage();
    try {
      await read(Buffer.from(bytes));
    } catch (error) {
      const { stack } = ((error as Error | undefined)?.cause ?? error) as Error;
      if (isCrash(error)) faults.push(`seed ${SEED}, round ${round}: ${stack}`);
    }
    if (process.cpuUsage(before).user > HANG_SECONDS * 1e6) faults.push(`seed ${SEED}, round ${round}: it hangs`);
  }
  expect(faults).toEqual([]);
}

/** Imports damaged copies of a model, each beside sound `sideFiles`. */
export function fuzzImport(
  fileName: string,
  sample: Uint8Array | string,
  sideFiles: Record<string, Uint8Array | string> = {},
): Promise<void> {
  const { write, cacheDirectory } = scratchFolder();
  for (const [name, content] of Object.entries(sideFiles)) write(name, content);
  let round = 0;
  return fuzz(sample, (bytes) => importScene(write(`${round++}-${fileName}`, bytes), { cacheDirectory }));
}
