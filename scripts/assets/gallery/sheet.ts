import sharp from 'sharp';
import { PICTURE_WIDTH, type Picture } from './pictures';

/** Sets images of one size side by side, row by row, in a WebP. */
export function sheetOf(panels: Buffer[], [width, height]: Picture['size'], behind = '#0000'): Promise<Buffer> {
  const across = PICTURE_WIDTH / width;
  const sheet = { width: PICTURE_WIDTH, height: height * Math.ceil(panels.length / across), channels: 4 } as const;
  const placed = panels.map((input, index) => ({
    input,
    left: width * (index % across),
    top: height * Math.floor(index / across),
  }));
  return sharp({ create: { ...sheet, background: behind } })
    .composite(placed)
    .webp({ quality: 90, smartSubsample: true })
    .toBuffer();
}
