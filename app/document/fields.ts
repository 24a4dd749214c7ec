/** A copy of `object` with only these fields. */
export function pick<T extends object, Name extends keyof T>(object: T, names: Name[]): Pick<T, Name> {
  return Object.fromEntries(names.map((name) => [name, object[name]])) as Pick<T, Name>;
}

/** A copy of `object` without these fields. */
export function omit<T extends object, Name extends keyof T>(object: T, names: Name[]): Omit<T, Name> {
  const copy = { ...object };
  for (const name of names) delete copy[name];
  return copy;
}

export const namesOf = <T extends object>(object: T) => Object.keys(object) as (keyof T)[];

/** The fields of `after` that are not the very same in `before`. */
export function changedFields<T extends object>(before: T | undefined, after: T): Partial<T> {
  return pick(
    after,
    namesOf(after).filter((name) => after[name] !== before?.[name]),
  );
}
