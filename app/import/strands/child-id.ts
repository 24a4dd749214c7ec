/** Of the points or lines that are only some of an object. `index` counts its sets of that kind. */
export const childId = (id: string, kind: 'points' | 'lines', index: number): string =>
  `${id}/[${kind}${index > 0 ? ` ${index + 1}` : ''}]`;
