import { z } from 'zod';
import type { Report } from '../../report';

type Json = Record<PropertyKey, unknown>;

/** Removes the innermost property on the path that exists, and gives the path to it. */
function removeProperty(material: Json, path: PropertyKey[]): PropertyKey[] {
  let found = { owner: material, depth: 0 };
  let at: unknown = material;
  for (const [depth, key] of path.entries()) {
    if (typeof at !== 'object' || at === null || Array.isArray(at) || !Object.hasOwn(at, key)) break;
    found = { owner: at as Json, depth };
    at = found.owner[key];
  }
  Reflect.deleteProperty(found.owner, path[found.depth]);
  return path.slice(0, found.depth + 1);
}

/**
 * Takes what is not valid out of each material, since a model is worth showing without, say, a texture of index -1.
 * Each round removes a property, and with it perhaps the reason for its owner to stay.
 */
export function repairMaterials(materials: unknown, schema: z.ZodType, report: Report): void {
  if (!Array.isArray(materials)) return;
  for (const material of materials as Json[]) {
    let removed: string[] = [];
    for (;;) {
      const path = schema.safeParse(material).error?.issues[0].path;
      if (!path?.length) break;
      const place = z.core.toDotPath(removeProperty(material, path));
      removed = [...removed.filter((inner) => !inner.startsWith(`${place}.`)), place];
    }
    for (const place of removed) {
      const name = typeof material.name === 'string' && material.name ? material.name : 'Material';
      report.add('repaired', { type: 'material', name }, `left out ${place}, which is not valid glTF`);
    }
  }
}
