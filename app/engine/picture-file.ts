import { encode } from 'jpeg-js';
import { fileExtension } from '../document/file-kinds';
import { encodePng } from '../disk/png-encoder';

const JPEG_QUALITY = 95;

/** JPEG has no alpha, so the picture lies on white. */
function encodeJpeg(rgba: Uint8Array, width: number, height: number): Uint8Array {
  for (let at = 0; at < rgba.length; at += 4) {
    const alpha = rgba[at + 3] / 255;
    for (let channel = at; channel < at + 3; channel++) rgba[channel] = 255.5 - alpha * (255 - rgba[channel]);
  }
  return encode({ data: rgba, width, height }, JPEG_QUALITY).data;
}

/** The bytes of a PNG or a JPEG, as the name says. It may change `rgba`. */
export function encodePicture(path: string, rgba: Uint8Array, width: number, height: number) {
  return fileExtension(path) === 'png' ? encodePng(rgba, width, height) : [encodeJpeg(rgba, width, height)];
}
