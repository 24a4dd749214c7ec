import { asNumber, type Fields } from '../records/record';
import { valueAt, type Curve } from './curve';

/** Of a curve's length: the step over which its slope at an end is measured. */
const SLOPE_STEP = 1e-5;

/** The value at any time, by the curve's rules for what comes before its first key and after its last. */
export function extrapolatedValue(curve: Curve, fields: Fields, time: number): number | undefined {
  const [first, last] = [curve.seconds[0], curve.seconds.at(-1) ?? NaN];
  if (!(first < last) || (time >= first && time <= last)) return valueAt(curve, time);
  const rule = fields.inside(time < first ? 'Pre-Extrapolation' : 'Post-Extrapolation');
  const letter = rule.find('Type')?.values[0];
  const type = typeof letter === 'string' ? letter : String.fromCharCode(asNumber(letter) ?? 0);

  // `near` is the end that `time` lies beyond, and a fraction runs from there to the far end.
  const [near, far] = time < first ? [first, last] : [last, first];
  const at = (fraction: number): number => valueAt(curve, near + (far - near) * fraction) ?? NaN;
  const beyond = Math.abs(time - near) / (last - first);
  if (type === 'K') return at(0) + ((at(0) - at(SLOPE_STEP)) / SLOPE_STEP) * beyond;

  const most = rule.number('Repetition') ?? -1;
  const turns = most < 0 ? beyond : Math.min(beyond, most);
  const turn = Math.ceil(turns);
  if (type === 'M') return at(turn % 2 ? 1 - (turn - turns) : turn - turns);
  if (type === 'R') return at(turn - turns);
  return type === 'A' ? at(turn - turns) + turn * (at(0) - at(1)) : valueAt(curve, time);
}
