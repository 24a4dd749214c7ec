import type { LiveView } from '../../protocol/child-calls';
import type { View } from '../addon';

/** The part of a live view that decides the film, at a fraction of its size. */
export function tracerView({ camera, width, height, bounces, output }: LiveView, divisor = 1): View {
  return {
    camera,
    width: Math.ceil(width / divisor),
    height: Math.ceil(height / divisor),
    bounces,
    seed: 0,
    reference: false,
    output,
    background: 'environment',
    roomForPixels: width * height,
  };
}
