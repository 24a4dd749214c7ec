// Edits whose object or material is not in the source files. They are kept, since it may come back.
import { baseOf } from './edited-materials';
import type { SceneEdits } from './edits';
import { isWithin } from './name-paths';
import { REFERENCES_PATH } from './references';
import { stockOf, type Sources } from './stock';

export interface StrayEdits {
  objects: string[];
  materials: string[];
}

export function strayEdits(sources: Sources, edits: SceneEdits): StrayEdits {
  const named = new Set([...edits.objects, ...edits.copies].map(({ path }) => path).concat(edits.isolated));
  const isStray = (path: string) => !stockOf(sources, edits).tree.get(path) && !isWithin(path, REFERENCES_PATH);
  const own = new Map(sources.scene.materials.map((material) => [material.id, material]));
  const materials = edits.materials.filter(
    (edit) => !baseOf(edit, own) || (edit.name === undefined && !own.has(edit.id)),
  );
  return { objects: [...named].filter(isStray), materials: materials.map(({ id }) => id) };
}

export function withoutStrayEdits(edits: SceneEdits, stray: StrayEdits): SceneEdits {
  const [objects, materials] = [new Set(stray.objects), new Set(stray.materials)];
  return {
    ...edits,
    objects: edits.objects.filter(({ path }) => !objects.has(path)),
    copies: edits.copies.filter(({ path }) => !objects.has(path)),
    isolated: edits.isolated.filter((path) => !objects.has(path)),
    materials: edits.materials.filter(({ id }) => !materials.has(id)),
  };
}

const MOST_NAMED = 5;

/** A sentence, or null if there are none. */
export function strayEditsText({ objects, materials }: StrayEdits): string | null {
  const names = [...objects.map((path) => `object "${path}"`), ...materials.map((id) => `material "${id}"`)];
  if (names.length === 0) return null;
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return `The source files no longer have ${names.slice(0, MOST_NAMED).join(', ')}${more}. The edits are kept, and apply again if they come back.`;
}
