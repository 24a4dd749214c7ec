/** The value under `key`, made and stored if there is none yet. */
export function getOrMake<Key, Value>(store: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!store.has(key)) store.set(key, make());
  return store.get(key) as Value;
}
