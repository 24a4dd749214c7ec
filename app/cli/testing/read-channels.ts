import { emptyBlock, planeValues } from '../../import/environment/exr/block';
import { readLayout, readParts } from '../../import/environment/exr/layout';
import { unpackRaw } from '../../import/environment/exr/simple-codecs';

function strings(vector: Buffer): string[] {
  if (vector.length === 0) return [];
  const end = 4 + vector.readInt32LE();
  return [vector.toString('utf8', 4, end), ...strings(vector.subarray(end))];
}

/** Every channel of an EXR by its name, and the header's lists of names. */
export function readChannels(bytes: Buffer) {
  const [part] = readParts(bytes);
  const { chunks, compression } = readLayout(bytes, part);
  const blocks = chunks.map(({ area, packed }) => {
    const block = emptyBlock(area, part.channels);
    (packed.length === block.words.byteLength ? unpackRaw : compression.unpack)(packed, block);
    return block;
  });
  const valuesOf = (index: number) => blocks.flatMap(({ planes }) => Array.from(planeValues(planes[index])));
  const lists = [...part.attributes].filter(([name]) => name.endsWith('Names'));
  return {
    channels: Object.fromEntries(part.channels.map(({ name }, index) => [name, valuesOf(index)])),
    lists: Object.fromEntries(lists.map(([name, vector]) => [name, strings(vector)])),
  };
}
