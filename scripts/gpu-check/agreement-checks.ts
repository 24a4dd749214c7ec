// The CPU and the GPU must give the same picture.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { meanSquaredError } from '../../app/cli/bench/image-error';
import { decodeExr } from '../../app/import/environment/decode-exr';
import { agrees, compareImages } from './image-agreement';
import { orbit, render, SCRATCH, SHOT, STILL_LIFE_SHOT, type Check } from './renders';

/** RMS, of 255. Both devices take the same samples, and rounding turns only a few paths another way. */
const ORBIT_WITHIN = 2;

export function compareDevices(flags: string, shot: string[]): string {
  const pixels = (own: string): Float32Array => decodeExr(render(`${flags} ${own}`, { shot }).file).texels;
  const [cpu, gpu, twin] = ['--device cpu --seed 1', '--seed 2', '--seed 3'].map(pixels);
  const agreement = compareImages(cpu, gpu, twin);
  assert(agrees(agreement), JSON.stringify(agreement));
  return `mean ${agreement.meanRatio.toFixed(4)} of the GPU's, difference ${agreement.noiseRatio.toFixed(4)} of the noise`;
}

export const AGREEMENT_CHECKS: Record<string, Check> = {
  'cpu-agreement': () => compareDevices('--spp 16', SHOT),

  // The clamp keeps a few fireflies from deciding the mean.
  'shading-agreement': () => compareDevices('--size 960x720 --spp 48 --clamp 20', STILL_LIFE_SHOT),

  'filter-agreement'(results) {
    const sheet = (device: string, folder: string): Uint8Array =>
      PNG.sync.read(orbit(`--device ${device} --size 240x180 --seconds 3600`, folder).file).data;
    const difference = Math.sqrt(meanSquaredError(sheet('cpu', SCRATCH), sheet('cuda', results)));
    const measured = `the orbits differ by ${difference.toFixed(2)} of 255`;
    assert(difference <= ORBIT_WITHIN, measured);
    return `${measured}. Look at orbit.png.`;
  },
};
