// The flags that cut a job up.
import { InvalidArgumentError, type Command } from 'commander';
import { SETTING_RANGES } from '../../document/document';
import { fileExtension } from '../../document/file-kinds';
import { MOST_EXPORTED_FRAMES } from '../../protocol/export-request';

/** From 0, with both ends included. */
export interface Range {
  first: number;
  last: number;
}

export interface RangeFlags {
  frames?: Range | 'all';
  sampleRange?: Range;
}

export const countOf = ({ first, last }: Range): number => last - first + 1;
const rangeText = ({ first, last }: Range): string => (first === last ? `${first}` : `${first}-${last}`);
/** Such as "sample 3" or "samples 0-31". */
export const namedRange = (noun: string, range: Range): string =>
  `${noun}${countOf(range) > 1 ? 's' : ''} ${rangeText(range)}`;

function parseRange(text: string, count: number, examples: string): Range {
  const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  const [first, last] = [Number(from), Number(to)];
  if (first <= last && last < count) return { first, last };
  throw new InvalidArgumentError(
    `Give a first and a last number in order, from 0 to ${count - 1}, such as ${examples}.`,
  );
}

export function addRangeOptions(command: Command): Command {
  return command
    .optionsGroup('Sequences and parts of a job (ranges count from 0, and include both ends):')
    .option(
      '--frames <A-B|all>',
      'render these frames of the animation, or of the --turntable, to numbered files',
      (text) => (text === 'all' ? text : parseRange(text, MOST_EXPORTED_FRAMES, '0-23, 7 or all')),
    )
    .option('--sample-range <A-B>', 'trace only these of the --spp samples, to an EXR for "tessera merge"', (text) =>
      parseRange(text, SETTING_RANGES.sampleLimit.max, '0-31 or 7'),
    );
}

export function checkRangeFlags(
  flags: RangeFlags & { out: string; spp: number; time?: number; turntable?: number },
  command: Command,
): void {
  const { frames, sampleRange, out, spp, time, turntable } = flags;
  if (frames && time !== undefined && !turntable)
    command.error('error: --time cannot be used with --frames, which sets the time, except for a --turntable');
  if (!sampleRange) return;
  if (sampleRange.last >= spp) {
    const range = rangeText(sampleRange);
    command.error(
      `error: --sample-range ${range} runs past sample ${spp - 1}, the last of the whole job's --spp ${spp}`,
    );
  }
  if (fileExtension(out) !== 'exr')
    command.error('error: --sample-range needs an .exr file for --out; "tessera merge" can then make a PNG or a JPEG');
}
