// Numbers as the command line shows them.

export const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

export const hundredths = (value: number | null = null): number | null => (value === null ? null : rounded(value, 2));

export const fourDigits = (value: number): number => Number(value.toPrecision(4));

export const megabytes = (bytes: number): number => rounded(bytes / 2 ** 20, 1);

/** As text, since a table's numbers keep only three decimals. */
export const scientific = (value: number): string => value.toExponential(2);
