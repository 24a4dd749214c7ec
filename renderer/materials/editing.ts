import { createContext, use } from 'react';
import type { MaterialEdit } from '../../app/document/edits/edits';
import type { Material, MaterialValues } from '../../app/document/material';
import { edit } from '../store/scene-store';

/** The material in the editor. */
export interface Edited {
  /** As the edit leaves it. */
  material: Material & MaterialValues;
  own: MaterialEdit;
}

export const EditedContext = createContext<Edited | null>(null);

export function useEdited() {
  const edited = use(EditedContext)!;
  const { id } = edited.material;
  return { ...edited, id, set: (values: Partial<MaterialValues>) => edit({ type: 'set-values', id, values }) };
}
