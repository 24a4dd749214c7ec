// What `--compare` reads of a report. Earlier releases wrote no `kernels`.
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { messageOf } from '../../../protocol/rpc';

const figure = z.number().nonnegative();

const TRAVERSAL = z.object({
  buildMs: figure,
  treeBytes: figure,
  compactBytes: figure.optional(),
  rays: z
    .object({
      kind: z.string(),
      // A view of open sky has no rays that bounce, and so no speed.
      kernels: z.object({ name: z.string(), megaraysPerSecond: figure.nullable() }).array(),
    })
    .array(),
});

const SAVED_REPORT = z.object({
  device: z.object({ kind: z.string(), name: z.string() }),
  scene: z.object({ file: z.string(), triangles: figure, width: figure, height: figure, bounces: figure }).optional(),
  emptyScene: z.object({ deviceBytes: figure }).optional(),
  render: z
    .object({
      launchBudgetMs: figure,
      samplesPerSecond: figure,
      kernelShares: z.record(z.string(), figure).optional(),
    })
    .array()
    .optional(),
  traversal: TRAVERSAL.optional(),
  latency: z.object({ edit: z.string(), fullFrameMs: figure }).array().optional(),
  workload: z.object({ width: figure, height: figure, raysPerPixel: figure, scale: figure }).optional(),
  scenes: z.object({ name: z.string(), triangles: figure, traversal: TRAVERSAL }).array().optional(),
  kernels: z
    .object({ name: z.string(), registers: figure, frameBytes: figure, occupancy: figure.nullable() })
    .array()
    .optional(),
});

export type SavedReport = z.infer<typeof SAVED_REPORT>;
export type SavedTraversal = z.infer<typeof TRAVERSAL>;
export type ReportKind = 'bench' | 'bench suite';

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw new Error(`it is not JSON in UTF-8, as --out writes it (${messageOf(cause)})`, { cause });
  }
}

function parseReport(json: unknown, wanted: ReportKind): SavedReport {
  const { data: report, error } = SAVED_REPORT.safeParse(json);
  if (!report) {
    const [{ path, message }] = error.issues;
    throw new Error(`it is not a report of "${wanted}" (${path.join('.') || 'the whole'}: ${message})`);
  }
  if (!(report.scenes ?? report.emptyScene ?? report.render ?? report.traversal ?? report.latency))
    throw new Error('it has no figures of memory, rendering, traversal or latency');
  const kind: ReportKind = report.scenes ? 'bench suite' : 'bench';
  if (kind !== wanted) throw new Error(`it is a report of "${kind}", not of "${wanted}"`);
  return report;
}

export async function readSavedReport(file: string, wanted: ReportKind): Promise<SavedReport> {
  try {
    return parseReport(parseJson(await readFile(file)), wanted);
  } catch (cause) {
    const reasons: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };
    const reason = reasons[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
    throw new Error(`Cannot compare with ${file}: ${reason}`, { cause });
  }
}
