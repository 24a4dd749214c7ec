/** An enum, since the bundler writes its values into the loops, whereas it makes variables of constants. */
export enum Byte {
  Tab = 0x09,
  LineFeed = 0x0a,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Hash = 0x23,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Point = 0x2e,
  Slash = 0x2f,
  Zero = 0x30,
  Backslash = 0x5c,
  E = 0x65,
  F = 0x66,
  L = 0x6c,
  M = 0x6d,
  N = 0x6e,
  S = 0x73,
  T = 0x74,
  V = 0x76,
}

/** A text's bytes, which compare with those that are named above. */
export type Bytes = Buffer & Record<number, Byte>;

/** Right for letters alone. */
export const lowerCase = (byte: Byte): Byte => byte | 0x20;
