/** The units that a user can choose, in metres. A file may state any other. */
export const UNITS = { um: 1e-6, mm: 1e-3, cm: 1e-2, in: 0.0254, ft: 0.3048, m: 1, km: 1e3 } as const;

/** Surveys state it, and it is within three millionths of the usual foot. */
export const US_FOOT = 1200 / 3937;

export type Unit = keyof typeof UNITS;

export const UNIT_NAMES = Object.keys(UNITS) as Unit[];

/** Files often store their unit as a float, so a near miss counts. */
export function unitOf(metresPerUnit: number): Unit | undefined {
  return UNIT_NAMES.find((unit) => Math.abs(metresPerUnit / UNITS[unit] - 1) < 1e-6);
}
