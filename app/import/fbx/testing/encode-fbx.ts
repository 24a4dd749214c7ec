// Writes records in both encodings, and shares no code with the reader.
import { deflateSync } from 'node:zlib';

type TinyArray = Float64Array | Float32Array | Int32Array | BigInt64Array;
export type TinyValue = number | bigint | string | Buffer | TinyArray | { kind: string; name: string };
export type TinyRecord = [name: string, values: TinyValue[], children?: TinyRecord[]];

export interface Encoding {
  label: string;
  encode: (records: TinyRecord[]) => Buffer;
}

const bytesOf = (array: ArrayBufferView): Buffer => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const uint32s = (...numbers: number[]): Buffer => bytesOf(Uint32Array.from(numbers));
const tagged = (tag: string, ...parts: Buffer[]): Buffer => Buffer.concat([Buffer.from(tag), ...parts]);
const ARRAY_TAGS: Record<string, string> = {
  Float64Array: 'd',
  Float32Array: 'f',
  Int32Array: 'i',
  BigInt64Array: 'l',
};

function binaryValue(value: TinyValue, deflates: boolean): Buffer {
  if (typeof value === 'bigint') return tagged('L', bytesOf(BigInt64Array.of(value)));
  if (typeof value === 'number') {
    return value === (value | 0) ? tagged('I', uint32s(value)) : tagged('D', bytesOf(Float64Array.of(value)));
  }
  if (typeof value === 'string') return tagged('S', uint32s(Buffer.byteLength(value)), Buffer.from(value));
  if ('kind' in value) return binaryValue(`${value.name}\0\x01${value.kind}`, deflates);
  if (Buffer.isBuffer(value)) return tagged('R', uint32s(value.length), value);
  const data = deflates ? deflateSync(bytesOf(value), { level: 1 }) : bytesOf(value);
  return tagged(ARRAY_TAGS[value.constructor.name], uint32s(value.length, Number(deflates), data.length), data);
}

export function binaryFbx(records: TinyRecord[], version: number, deflates: boolean): Buffer {
  const header = (...numbers: number[]): Buffer => uint32s(...numbers.flatMap((n) => (version >= 7500 ? [n, 0] : n)));
  const terminator = Buffer.concat([header(0, 0, 0), Buffer.of(0)]);
  const list = (items: TinyRecord[], start: number): Buffer => {
    let at = start;
    const encoded = items.map(([name, values, children]) => {
      const data = Buffer.concat(values.map((value) => binaryValue(value, deflates)));
      at += terminator.length + name.length + data.length;
      const inside = children ? list(children, at) : Buffer.of();
      at += inside.length;
      return Buffer.concat([
        header(at, values.length, data.length),
        Buffer.of(name.length),
        tagged(name, data, inside),
      ]);
    });
    return Buffer.concat([...encoded, terminator]);
  };
  const start = tagged('Kaydara FBX Binary  \0\x1a\0', uint32s(version));
  return Buffer.concat([start, list(records, start.length)]);
}

function textValue(value: TinyValue): string {
  if (typeof value === 'string') return `"${value.replaceAll('"', '&quot;')}"`;
  if (typeof value !== 'object') return String(value);
  if ('kind' in value) return textValue(`${value.kind}::${value.name}`);
  // In two parts, of which the first ends in padding.
  if (Buffer.isBuffer(value)) return `,\n "${value.toString('base64', 0, 4)}",\n "${value.toString('base64', 4)}"`;
  const numbers = value instanceof Float32Array ? new Int32Array(value.buffer) : value;
  return `*${numbers.length} {\n\ta: ${numbers.join(',')}\n}`;
}

export function textFbx(records: TinyRecord[]): string {
  const line = ([name, values, children]: TinyRecord): string =>
    `${name}: ${values.map(textValue).join(', ')}${children ? ` {\n${children.map(line).join('')}}` : ''}\n`;
  return `; FBX project file {"\n${records.map(line).join('')}`;
}

export const ENCODINGS: Encoding[] = [
  { label: 'text', encode: (records) => Buffer.from(textFbx(records)) },
  { label: 'binary with 32-bit offsets', encode: (records) => binaryFbx(records, 7400, false) },
  { label: 'deflated binary with 64-bit offsets', encode: (records) => binaryFbx(records, 7500, true) },
];
