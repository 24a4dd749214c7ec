import { openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';

const COLOR_ENTRY_BYTES = 12;

/** What an Xvfb with `-fbdir` shows. Its file is an X window dump (XWDFile.h), whose pixels are BGRX. */
export class Screen {
  constructor(folder) {
    this.file = openSync(join(folder, 'Xvfb_screen0'), 'r');
    const header = this.read(0, 100);
    this.start = header.readUInt32BE(0) + COLOR_ENTRY_BYTES * header.readUInt32BE(76);
    this.stride = header.readUInt32BE(48);
  }

  read(position, length) {
    const bytes = Buffer.allocUnsafe(length);
    readSync(this.file, bytes, 0, length, position);
    return bytes;
  }

  row({ x, y, width }) {
    return this.read(this.start + y * this.stride + 4 * x, 4 * width);
  }

  png({ x, y, width, height }) {
    const image = new PNG({ width, height });
    for (let row = 0; row < height; row++) {
      const pixels = this.row({ x, y: y + row, width });
      for (let at = 0; at < pixels.length; at += 4)
        image.data.set([pixels[at + 2], pixels[at + 1], pixels[at], 255], 4 * row * width + at);
    }
    return PNG.sync.write(image, { colorType: 2 });
  }
}
