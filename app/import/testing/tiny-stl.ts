/** Each facet is its corners' coordinates, one after another. Normals are left at zero. */
export function binaryStl(facets: number[][], { title = '', count = facets.length, attributes = [0] } = {}): Buffer {
  const bytes = Buffer.alloc(84 + 50 * facets.length);
  bytes.write(title, 'latin1');
  bytes.writeUInt32LE(count, 80);
  facets.forEach((facet, index) => {
    facet.forEach((value, k) => bytes.writeFloatLE(value, 96 + 50 * index + 4 * k));
    bytes.writeUInt16LE(attributes[index] ?? 0, 132 + 50 * index);
  });
  return bytes;
}

export function textStl(name: string, facets: number[][]): string {
  const corners = (facet: number[]): string =>
    facet.map((value, k) => (k % 3 ? ` ${value}` : `\n  vertex ${value}`)).join('');
  const lines = facets.map((facet) => `facet normal 0 0 0\n outer loop${corners(facet)}\n endloop\nendfacet\n`);
  return `solid ${name}\n${lines.join('')}endsolid ${name}\n`;
}
