/** Of an even number of values, the upper of the middle two. */
export const median = (values: number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1];
