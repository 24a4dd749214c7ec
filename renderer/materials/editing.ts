import { createContext, use } from 'react';
import type { MaterialEdit } from '../../app/document/edits/edits';
import type { Material, MaterialValues } from '../../app/document/material';
import type { MaterialUse } from '../../app/document/shapes';
import { edit } from '../store/scene-store';

/** The material in the editor. */
export interface Edited {
  /** As the edit leaves it. */
  material: Material & MaterialValues;
  own: MaterialEdit;
  /** It has at least one shape. */
  use: MaterialUse;
}

export const EditedContext = createContext<Edited | null>(null);

export function useEdited() {
  const edited = use(EditedContext)!;
  const { id } = edited.material;
  return { ...edited, id, set: (values: Partial<MaterialValues>) => edit({ type: 'set-values', id, values }) };
}
