import type { ReportKind } from '../../app/document/report';
import type { SceneSummary } from '../../app/protocol/window-state';

export type LineKind = ReportKind | 'light';

export interface ReportLine {
  kind: LineKind;
  /** Its place in the scene's report, for those that have one. */
  entry?: number;
  /** The kind of thing affected, such as "Mesh". */
  type: string;
  name: string;
  /** Of a file, the rest of the path that the model gives. */
  folder?: string;
  text: string;
  /** Named only where the scene has several. */
  model?: string;
}

/** Where the file's own name starts in a path written on any system. */
const startOfFileName = (path: string): number => Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;

export function reportLinesOf({ report, models, environmentName, environmentWarnings }: SceneSummary): ReportLine[] {
  return [
    ...report.map(({ kind, model, subject: { type, name }, text }, entry) => {
      const start = type === 'image' || type === 'file' ? startOfFileName(name) : 0;
      return {
        kind,
        entry,
        type: type[0].toUpperCase() + type.slice(1),
        name: name.slice(start),
        folder: name.slice(0, start),
        text: `${text}.`,
        ...(models.length > 1 && { model: models[model].name }),
      };
    }),
    ...environmentWarnings.map((text) => ({ kind: 'light' as const, type: 'Image', name: environmentName, text })),
  ];
}

/** The lines that hold every word of `query`. */
export function matching(lines: ReportLine[], query: string): ReportLine[] {
  const words = query.toLowerCase().split(/\s+/);
  return lines.filter(({ type, folder = '', name, text, model = '' }) => {
    const line = `${type} ${folder}${name} ${text} ${model}`.toLowerCase();
    return words.every((word) => line.includes(word));
  });
}
