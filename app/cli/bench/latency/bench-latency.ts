// From an edit to a new full frame in host memory, through the window's own loop with its default settings.
import { basename, join } from 'node:path';
import type { Scene } from '../../../document/scene';
import { openLiveTracer } from '../../../engine/live/open-live-tracer';
import { REFINE_AFTER_MS, REST_AFTER_MS } from '../../../engine/live/resolution-policy';
import { Stepper } from '../../../engine/live/stepper';
import type { LiveView } from '../../../protocol/live-view';
import { rounded } from '../../figures';
import { INSTALL_DIRECTORY } from '../../install-directory';
import { STUDIO_LIGHT } from '../../load-environment';
import { openFittedDevice } from '../../open-device';
import type { BenchFlags } from '../basics/bench-basics';
import { noted, tableOf, type Columns } from '../columns';
import { kernelFiguresOf, type KernelFigures } from '../kernel-figures';
import { median } from '../median';
import { noise } from '../scan-mesh';
import { aboutTable, printTables, type BenchSubject } from '../tables';
import type { Bench } from '../timed-film';
import { showShot, type WindowShot } from '../window-shot';
import { withBench } from '../with-bench';
import { WORKLOADS } from '../workloads';
import { EditTimer, type Edit, type EditTimes } from './edit-timer';
import { shiftedCamera, withMaterialEdited, withObjectMoved } from './edits';

/** The times are medians. */
export interface LatencyRow extends EditTimes {
  edit: string;
  edits: number;
  slowestFullFrameMs: number;
}

export interface LatencyReport extends BenchSubject {
  latency: LatencyRow[];
  kernels: KernelFigures[];
}

/** An edit falls at any moment within a refresh of the display, so it meets the loop in every state. */
const REFRESH_MS = 1000 / 60;
/** The same for the loop's longer launches, once it has come to rest. */
const RESTING_SPREAD_MS = 100;
const FEWEST_EDITS = 3;

const COLUMNS: Columns<LatencyRow> = {
  'Edit, ms': ({ edit }) => edit,
  'Full frame': ({ fullFrameMs }) => rounded(fullFrameMs, 1),
  Slowest: ({ slowestFullFrameMs }) => rounded(slowestFullFrameMs, 1),
  'First frame': ({ firstFrameMs }) => rounded(firstFrameMs, 1),
  Waiting: ({ waitMs }) => rounded(waitMs, 1),
  Applying: ({ applyMs }) => rounded(applyMs, 1),
  Tracing: ({ traceMs }) => rounded(traceMs, 1),
  Reading: ({ readMs }) => rounded(readMs, 1),
  Edits: ({ edits }) => edits,
};

function rowOf(edit: string, times: EditTimes[]): LatencyRow {
  const typical = (field: keyof EditTimes): number => median(times.map((time) => time[field]));
  return {
    edit,
    edits: times.length,
    fullFrameMs: typical('fullFrameMs'),
    slowestFullFrameMs: times.reduce((most, { fullFrameMs }) => Math.max(most, fullFrameMs), 0),
    firstFrameMs: typical('firstFrameMs'),
    waitMs: typical('waitMs'),
    applyMs: typical('applyMs'),
    traceMs: typical('traceMs'),
    readMs: typical('readMs'),
  };
}

/** The engine's loop, and the calls that main makes of it. What would cross between processes is cloned. */
function openEngine({ tracer, folder, signal }: Bench, shot: WindowShot) {
  const failure = new AbortController();
  const timer = new EditTimer(AbortSignal.any([signal, failure.signal]));
  const { live, scene } = openLiveTracer({
    ...{ tracer, sink: timer, nativeFolder: INSTALL_DIRECTORY, checkpointFile: join(folder, 'checkpoint') },
    warn: (title, detail) => failure.abort(new Error(`${title}: ${detail}`)),
  });
  const stepper = new Stepper(
    () => live.step(),
    (error) => failure.abort(error),
  );
  let { view } = shot;
  const adjust = (change: Partial<LiveView>): void => {
    live.adjust(structuredClone((view = { ...view, ...change })));
    stepper.wake();
  };
  const show = async (next: Scene): Promise<void> => {
    const id = view.contentId + 1;
    live.deliverFrame();
    await scene.show(structuredClone({ ...shot.content, id, scene: next }), { signal });
    live.contentChanged(id);
    adjust({ contentId: id });
  };
  // Content that has no view stops the loop and its denoiser.
  return { timer, adjust, show, stop: () => live.contentChanged(-1) };
}

async function timeEdits(bench: Bench, shot: WindowShot, seconds: number): Promise<LatencyRow[]> {
  const { scene } = shot.content;
  const { timer, adjust, show, stop } = openEngine(bench, shot);
  let step = 0;
  const moveCamera = () => adjust({ camera: shiftedCamera(shot.view.camera, scene, ++step) });
  const inDrag = () => REFRESH_MS * noise(step);
  const atRest = () => REST_AFTER_MS + RESTING_SPREAD_MS * noise(step);

  async function repeat(forMs: number, timeOne: () => Promise<EditTimes>): Promise<EditTimes[]> {
    const times = [];
    for (const end = performance.now() + forMs; times.length < FEWEST_EDITS || performance.now() < end;)
      times.push(await timeOne());
    return times;
  }
  const measure = async (name: string, edit: Edit, pauseMs: () => number) =>
    noted(COLUMNS, rowOf(name, await repeat(1000 * seconds, () => timer.time(edit, pauseMs()))));

  try {
    await show(scene);
    // A drag starts coarse, and takes this long to find the resolution that the device can hold.
    await repeat(3 * REFINE_AFTER_MS, () => timer.time(moveCamera, inDrag(), 'first'));
    return [
      await measure('camera move', moveCamera, inDrag),
      await measure('object move', () => show(withObjectMoved(scene, ++step)), inDrag),
      await measure('material edit', () => show(withMaterialEdited(scene, ++step)), inDrag),
      await measure('camera move, from rest', moveCamera, atRest),
    ];
  } finally {
    stop();
  }
}

export function benchLatency(file: string, flags: Omit<BenchFlags, 'only' | 'env'> & { env?: string }) {
  const measure = async (bench: Bench): Promise<LatencyReport> => {
    const { device } = bench.tracer;
    const { size = WORKLOADS[device.kind].size, bounces, seconds } = flags;
    const { content, view } = await showShot(bench, file, flags.env ?? STUDIO_LIGHT, flags, size);
    const { triangles } = content.scene.counts;
    if (triangles === 0) throw new Error(`Cannot benchmark ${file}: it has no triangles to move`);
    return {
      device,
      scene: { file: basename(file), triangles, ...size, bounces },
      latency: await timeEdits(bench, { content, view: { ...view, bounces } }, seconds),
      kernels: kernelFiguresOf(bench.tracer),
    };
  };
  return withBench(flags.device, measure, openFittedDevice);
}

export function printLatencyTables(report: LatencyReport): void {
  printTables([aboutTable(report), tableOf(COLUMNS, report.latency)]);
}
