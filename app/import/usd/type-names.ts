/** The names that early USD gave to types, and that it still reads. */
const LEGACY_NAMES = new Map([
  ...Object.entries({ Point: 'point3', Normal: 'normal3', Vector: 'vector3', Color: 'color3' }).flatMap(
    ([old, role]) => [[old, `${role}d`] as const, [`${old}Float`, `${role}f`] as const],
  ),
  ...Object.entries({ i: 'int', h: 'half', f: 'float', d: 'double' }).flatMap(([letter, scalar]) =>
    [2, 3, 4].map((size) => [`Vec${size}${letter}`, `${scalar}${size}`] as const),
  ),
  ...['Quath', 'Quatf', 'Quatd', 'Matrix2d', 'Matrix3d', 'Matrix4d'].map((old) => [old, old.toLowerCase()] as const),
  ['Frame', 'frame4d'],
  ...['PointIndex', 'EdgeIndex', 'FaceIndex'].map((old) => [old, 'int'] as const),
  ['Transform', 'matrix4d'],
]);

/** A property's type by its present name, and without the brackets of an array. */
export function itemTypeName(written: string): string {
  const name = written.replace('[]', '');
  return LEGACY_NAMES.get(name) ?? name;
}
