import { rounded } from '../tables';

/** As text, since a table's numbers keep only three decimals. */
export const scientific = (value: number): string => value.toExponential(2);

export const hundredths = (value: number | null): number | null => (value === null ? null : rounded(value, 2));
