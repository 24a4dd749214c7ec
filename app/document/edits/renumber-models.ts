// The ids of each model but the first start with a prefix, which changes when a model before it goes.
import type { SceneEdits } from './edits';

/** `prefixes` maps each model's old prefix to its new one, or to null if the model has gone. Its edits then go too. */
export function withNewPrefixes(edits: SceneEdits, prefixes: Map<string, string | null>): SceneEdits {
  if ([...prefixes].every(([before, after]) => before === after)) return edits;
  const renamed = (id: string): string | null => {
    const top = id.startsWith('[') ? `${id.split('/', 1)[0]}/` : '';
    const after = prefixes.get(top);
    // An edit of a model as a whole has nothing to name once that model is the first.
    return after === undefined ? id : after === null ? null : (after + `${id}/`.slice(top.length)).slice(0, -1) || null;
  };
  /** Leaves out the items that name something which has gone. */
  const each = <T>(items: T[], ...fields: (keyof T)[]): T[] =>
    items.flatMap((item): T[] => {
      const ids = fields.flatMap((field) =>
        typeof item[field] === 'string' ? [[field, renamed(item[field])] as const] : [],
      );
      return ids.some(([, id]) => id === null) ? [] : [{ ...item, ...Object.fromEntries(ids) }];
    });
  return {
    ...edits,
    objects: each(edits.objects, 'path').map((edit) =>
      edit.materials ? { ...edit, materials: each(edit.materials, 'replaces', 'material') } : edit,
    ),
    copies: each(edits.copies, 'path', 'of'),
    isolated: edits.isolated.flatMap((path) => renamed(path) ?? []),
    materials: each(edits.materials, 'id', 'base'),
  };
}
