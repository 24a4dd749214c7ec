import { win32 } from 'node:path';
import type { DocumentModel } from '../../document/document';
import type { Scene } from '../../document/scene';

export interface MissingFile {
  /** The path that the model gives. */
  name: string;
  modelId: number;
  modelPath: string;
  /** Its line in the scene's report. A file that stopped a load has none. */
  entry?: number;
}

export function missingFilesOf({ report }: Scene, models: DocumentModel[]): MissingFile[] {
  return report.flatMap(({ kind, model, subject }, entry) =>
    kind === 'missing' ? { name: subject.name, modelId: models[model].id, modelPath: models[model].path, entry } : [],
  );
}

/** Whether two paths, written on any system, end in the same name but for its letter case and extension. */
export function isNamesake(a: string, b: string): boolean {
  return win32.parse(a).name.toLowerCase() === win32.parse(b).name.toLowerCase();
}
