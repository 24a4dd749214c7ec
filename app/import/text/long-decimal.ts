/** The powers of ten that a double holds exactly. */
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const SPLITTER = 2 ** 27 + 1;
/** Below this, one more digit still gives an exact integer. */
const ROOM_FOR_A_DIGIT = 9e14;
const MOST_EXTRA_DIGITS = 8;
/** Far above the relative error of the correction, which is a few units in the last place. */
const DOUBT = 1e-12;

/** What rounding took from `a * b` (Dekker 1971). */
function productError(a: number, b: number): number {
  const aHigh = a * SPLITTER - (a * SPLITTER - a);
  const bHigh = b * SPLITTER - (b * SPLITTER - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/**
 * The nearest double to the digits in `bytes[start, end)` times ten to the `exponent`, for digits that overflow a
 * double. Many programs write 17 or more, and making a string of each would take most of the time. So the quotient is
 * found to twice a double's precision, and only a near tie or an extreme goes to `Number`. The point is skipped.
 */
export function longDecimal(bytes: Buffer, start: number, end: number, exponent: number): number {
  let leading = 0;
  let extra = 0;
  let extraDigits = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - 0x30;
    if (digit < 0) continue;
    if (leading < ROOM_FOR_A_DIGIT) {
      leading = leading * 10 + digit;
    } else {
      extra = extra * 10 + digit;
      extraDigits++;
    }
  }
  if (extraDigits <= MOST_EXTRA_DIGITS && exponent <= 0 && -exponent < POWERS_OF_TEN.length) {
    const divisor = POWERS_OF_TEN[-exponent];
    const high = leading * POWERS_OF_TEN[extraDigits];
    const low = productError(leading, POWERS_OF_TEN[extraDigits]) + extra;
    const quotient = high / divisor;
    const correction = (high - quotient * divisor - productError(quotient, divisor) + low) / divisor;
    const value = quotient + correction * (1 + DOUBT);
    if (value === quotient + correction * (1 - DOUBT)) return value;
  }
  return Number(`${bytes.toString('latin1', start, end).replace(/[.,]/, '')}e${exponent}`);
}
