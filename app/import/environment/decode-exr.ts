import { FloatType } from 'three';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import type { Image } from '../cache-layout';
import { reasonOf } from '../import-error';
import { LIMITS, checkImageSize } from '../limits';
import { checkExrLayout } from './exr-layout';

function parse(bytes: Buffer): Float32Array {
  try {
    return new EXRLoader().setDataType(FloatType).parse(new Uint8Array(bytes).buffer).data as Float32Array;
  } catch (cause) {
    throw new Error(`its OpenEXR data cannot be read (${reasonOf(cause).replace('THREE.EXRLoader: ', '')})`, { cause });
  }
}

export function decodeExr(bytes: Buffer): Image<Float32Array> {
  const { width, height } = checkExrLayout(bytes);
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
