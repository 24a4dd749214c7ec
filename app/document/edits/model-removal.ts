import type { SceneEdits } from './edits';

/** Without the edits of the models whose ids start with these prefixes. The first model's is empty. */
export function withoutModels(edits: SceneEdits, prefixes: string[]): SceneEdits {
  if (prefixes.length === 0) return edits;
  // A copy of a whole model is "[chair.glb][copy 1]".
  const prefixOf = (id: string) => (id.startsWith('[') ? `${id.split('/', 1)[0].replace(/\[copy \d+\]$/, '')}/` : '');
  const stays = (id: string) => !prefixes.includes(prefixOf(id));
  return {
    ...edits,
    objects: edits.objects.filter(({ path }) => stays(path)),
    copies: edits.copies.filter(({ path }) => stays(path)),
    isolated: edits.isolated.filter(stays),
    materials: edits.materials.filter(({ id }) => stays(id)),
  };
}
