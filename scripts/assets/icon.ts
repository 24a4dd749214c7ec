// The app's icon: a T of gold tiles among blue ones.
import sharp from 'sharp';

const SIZE = 512;
const MARGIN = 66;
const JOINT = 14;
const GLAZES = [
  ['#fad488', '#ffdf9e', '#f2c672'],
  ['#1a7893', '#f2c672', '#125a85'],
  ['#125a85', '#e3b25c', '#0f4172'],
];

export function makeIcon(): Promise<Buffer> {
  const pitch = (SIZE - 2 * MARGIN + JOINT) / GLAZES.length;
  const tiles = GLAZES.flatMap((glazes, row) =>
    glazes.map((glaze, column) => {
      const side = pitch - JOINT;
      const square = `x="${MARGIN + column * pitch}" y="${MARGIN + row * pitch}" width="${side}" height="${side}" rx="18"`;
      return `<rect ${square} fill="${glaze}"/><rect ${square} fill="url(#sheen)"/>`;
    }),
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${SIZE}" height="${SIZE}">
    <linearGradient id="sheen" x2="0.6" y2="1">
      <stop stop-color="#fff" stop-opacity="0.2"/>
      <stop offset="0.5" stop-color="#fff" stop-opacity="0"/>
      <stop offset="0.5" stop-opacity="0"/>
      <stop offset="1" stop-opacity="0.16"/>
    </linearGradient>
    <rect x="16" y="16" width="${SIZE - 32}" height="${SIZE - 32}" rx="72" fill="#14171b"/>
    ${tiles.join('')}
  </svg>`;
  return sharp(Buffer.from(svg)).png({ compressionLevel: 9 }).toBuffer();
}
