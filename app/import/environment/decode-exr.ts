import { FloatType } from 'three';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import type { Image } from '../cache-layout';
import { reasonOf } from '../import-error';
import { LIMITS, checkImageSize } from '../limits';

const DATA_WINDOW = 'dataWindow\0box2i\0';
const CUT_SHORT = 'it is cut short or damaged';

/** Read ahead of the loader, which allocates whatever the header asks for. */
function declaredSize(bytes: Buffer): [width: number, height: number] {
  const attribute = bytes.indexOf(DATA_WINDOW);
  const box = attribute + DATA_WINDOW.length + 4;
  if (attribute < 0 || box + 16 > bytes.length) throw new Error(`${CUT_SHORT}: its header gives no size`);
  const [left, top, right, bottom] = [0, 4, 8, 12].map((offset) => bytes.readInt32LE(box + offset));
  return [right - left + 1, bottom - top + 1];
}

function parse(bytes: Buffer): Float32Array {
  try {
    return new EXRLoader().setDataType(FloatType).parse(new Uint8Array(bytes).buffer).data as Float32Array;
  } catch (cause) {
    if (cause instanceof RangeError)
      throw new Error(`${CUT_SHORT}: its pixels run past the end of the file`, { cause });
    throw new Error(`its OpenEXR data cannot be read (${reasonOf(cause).replace('THREE.EXRLoader: ', '')})`, { cause });
  }
}

export function decodeExr(bytes: Buffer): Image<Float32Array> {
  const [width, height] = declaredSize(bytes);
  checkImageSize(width, height, LIMITS.environmentPixels);
  const texels = parse(bytes);
  // The loader puts the bottom row first.
  const stride = width * 4;
  for (let top = 0, bottom = (height - 1) * stride; top < bottom; top += stride, bottom -= stride) {
    const row = texels.slice(top, top + stride);
    texels.copyWithin(top, bottom, bottom + stride);
    texels.set(row, bottom);
  }
  return { width, height, texels };
}
