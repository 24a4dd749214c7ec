/** Finds a scene's meshes, textures or materials. */
export function finderOf<T extends { id: string }>(items: T[], noun: string): (id: string) => T {
  const byId = new Map(items.map((item) => [item.id, item]));
  return (id) => {
    const item = byId.get(id);
    if (!item) throw new RangeError(`No ${noun} has the id ${id}`);
    return item;
  };
}
