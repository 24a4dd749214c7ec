const SETTERS = {
  char: 'Int8',
  uchar: 'Uint8',
  short: 'Int16',
  ushort: 'Uint16',
  int: 'Int32',
  uint: 'Uint32',
  float: 'Float32',
  double: 'Float64',
} as const;

export const PLY_FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

/** Properties as the header gives them, with commas between, and then rows in which a list starts with its length. */
export type PlyElement = [properties: string, ...rows: number[][]];

function binaryRow(properties: string[], row: number[], isLittleEndian: boolean): Buffer[] {
  const pieces: Buffer[] = [];
  const put = (type: string): number => {
    const setter = SETTERS[type as keyof typeof SETTERS];
    const view = new DataView(new ArrayBuffer(Number(setter.replace(/\D+/, '')) / 8));
    view[`set${setter}`](0, row[pieces.length], isLittleEndian);
    return row[pieces.push(Buffer.from(view.buffer)) - 1];
  };
  for (const [first, countType, itemType] of properties.map((property) => property.split(' '))) {
    if (first !== 'list') put(first);
    else for (let left = put(countType); left > 0; left--) put(itemType);
  }
  return pieces;
}

export function tinyPly(format: string, elements: Record<string, PlyElement>, comments: string[] = []): Buffer {
  const header = ['ply', `format ${format} 1.0`, ...comments.map((comment) => `comment ${comment}`)];
  const body: Buffer[] = [];
  for (const [name, [list, ...rows]] of Object.entries(elements)) {
    const properties = list.split(', ');
    header.push(`element ${name} ${rows.length}`, ...properties.map((property) => `property ${property}`));
    for (const row of rows) {
      if (format === 'ascii') body.push(Buffer.from(`${row.join(' ')}\n`));
      else body.push(...binaryRow(properties, row, format === 'binary_little_endian'));
    }
  }
  return Buffer.concat([Buffer.from(`${header.join('\n')}\nend_header\n`), ...body]);
}
