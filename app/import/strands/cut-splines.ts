import { IDENTITY } from '../../document/affine';
import { LIMITS } from '../limits';
import type { Positions } from '../mesh/mesh-part';
import { boundsOfPoints } from '../mesh/placed-bounds';
import { recenteringOrigin } from '../recentering';
import { NumberList } from '../text/number-list';
import { blend, spanCuts } from './span-cuts';
import type { Span, SplineChannel, Splines } from './splines';
import { checkStrandVertices, type StrandPart } from './strand-part';

type ChannelName = 'widths' | 'uv0' | 'colors';
export type SplineChannels = Partial<Record<ChannelName, SplineChannel>>;

interface Output extends SplineChannel {
  target: Float32Array;
}

function sample(output: Output, span: Span, t: number, weights: Float64Array, vertex: number): void {
  const { values, size, interpolation, target } = output;
  if (interpolation === 'vertex') return blend(span, weights, values, size, target, size * vertex);
  const isVarying = interpolation === 'varying';
  const from = isVarying ? span.from : interpolation === 'uniform' ? span.curve : 0;
  const to = isVarying ? span.to : from;
  for (let k = 0; k < size; k++) {
    target[size * vertex + k] = (1 - t) * values[size * from + k] + t * values[size * to + k];
  }
}

function strandSizes(splines: Splines, cuts: Uint8Array): Uint32Array {
  const sizes = new NumberList(Uint32Array);
  let [index, last] = [0, -1];
  splines.forEachSpan(({ curve }) => {
    if (curve !== last) sizes.push(1);
    last = curve;
    sizes.values[sizes.length - 1] += cuts[index++];
  });
  return sizes.view();
}

/** Cuts splines into strands of straight segments, more of them where a curve bends more. */
export function cutSplines(splines: Splines, controls: Positions, channels: SplineChannels): StrandPart {
  const { segments: cuts, places } = spanCuts(splines, controls, channels.widths);
  const sizes = strandSizes(splines, cuts);
  const count = sizes.reduce((sum, size) => sum + size, 0);
  checkStrandVertices(count);
  const isFar = recenteringOrigin(boundsOfPoints(controls, IDENTITY)).some(Boolean);
  const positions = new (isFar ? Float64Array : Float32Array)(3 * count);
  const [widths, uv0, colors] = [channels.widths, channels.uv0, channels.colors].map(
    (channel) => channel && { ...channel, target: new Float32Array(channel.size * count) },
  );
  const outputs = [widths, uv0, colors].filter((output) => !!output);

  const weights = new Float64Array(LIMITS.splineOrder);
  let [index, place, vertex, last] = [0, 0, 0, -1];
  splines.forEachSpan((span) => {
    const segments = cuts[index++];
    for (let cut = span.curve === last ? 1 : 0; cut <= segments; cut++, vertex++) {
      const t = cut === 0 ? 0 : cut === segments ? 1 : places[place++];
      span.weigh(t, weights);
      blend(span, weights, controls, 3, positions, 3 * vertex);
      for (const output of outputs) sample(output, span, t, weights, vertex);
    }
    last = span.curve;
  });
  // A spline that dips under zero between sound widths is no fault of the file's.
  if (widths && !widths.values.some((width) => width < 0)) {
    for (let at = 0; at < count; at++) if (widths.target[at] < 0) widths.target[at] = 0;
  }
  return { positions, sizes, widths: widths?.target, uv0: uv0?.target, colors: colors?.target };
}
