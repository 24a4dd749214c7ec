import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { counted } from '../../document/counted';
import type { SceneEdits } from '../../document/edits/edits';
import type { Scene } from '../../document/scene';
import type { Content, SavedImage } from '../../protocol/child-calls';
import type { ExportRequest } from '../../protocol/export-request';
import type { ProgressListener } from '../../protocol/rpc';
import { despiteFaults, ignoreExit } from '../children/engine-child';
import type { EngineSupervisor } from '../children/engine-supervisor';
import { cacheFilesOf } from '../loading/import-files';
import type { Loader, Turn } from '../loading/loader';
import { notify } from '../state/notices';
import { fileNameOf } from '../state/file-names';
import type { MainStore } from '../state/store';
import { askForOutput, type ExportDialogs } from './output-path';
import { posedView, shotsOf, type Shot } from './shots';
import { writeVideo } from './video';

export interface ExportParts {
  store: MainStore;
  supervisor: EngineSupervisor;
  loader: Loader;
  dialogs: ExportDialogs;
  /** For the frames of a video. */
  scratchFolder: string;
}

/** No view names it, so the window's loop leaves such content alone. */
const POSED_CONTENT_ID = -1;

function framePath(path: string, index: number, count: number): string {
  const { dir, name, ext } = parse(path);
  return join(dir, `${name}.${String(index + 1).padStart(Math.max(4, String(count).length), '0')}${ext}`);
}

/** Renders the shots of one export, in a turn of the loader. */
class Shoot {
  last: SavedImage | undefined;
  finished = 0;
  /** The last import. The frames of a turntable share one. */
  private posed: { sources: Shot['sources']; scene: Scene } | undefined;
  private readonly startedAt = performance.now();

  constructor(
    private readonly supervisor: EngineSupervisor,
    private readonly turn: Turn,
    private readonly subject: { content: Content; edits: SceneEdits; shots: Shot[]; layers: boolean },
  ) {}

  async renderNext(path: string): Promise<void> {
    const { content, edits, shots, layers } = this.subject;
    const { signal, importer } = this.turn;
    const shot = shots[this.finished];
    const { view, sources } = shot;
    if (sources && sources !== this.posed?.sources)
      this.posed = { sources, scene: await importer().call('importModels', { sources, keep: cacheFilesOf(content) }) };
    const posed = this.posed?.scene;
    this.last = await despiteFaults(
      () => this.supervisor.ready(signal),
      async (engine) => {
        if (posed) await engine.call('show', { ...content, id: POSED_CONTENT_ID, scene: posed });
        signal.throwIfAborted();
        const cancel = () => void engine.call('cancelRender', null).catch(ignoreExit);
        const request = { path, edits, layers, view: posed ? posedView(shot, content.scene, posed) : view };
        signal.addEventListener('abort', cancel);
        return engine
          .call('render', request, { onProgress: this.onProgress })
          .finally(() => signal.removeEventListener('abort', cancel));
      },
    );
    this.finished++;
  }

  /** Gives the window its own pose back. */
  async end(): Promise<void> {
    if (!this.subject.shots[0].sources) return;
    await despiteFaults(
      () => this.supervisor.ready(),
      (engine) => engine.call('show', this.subject.content),
    );
  }

  private readonly onProgress: ProgressListener = ({ stage, fraction: ofShot }) => {
    const count = this.subject.shots.length;
    const fraction = (this.finished + ofShot) / count;
    const seconds = (performance.now() - this.startedAt) / 1000;
    this.turn.onProgress({
      ...{ fraction, stage: count > 1 ? `Frame ${this.finished + 1} of ${count}` : stage },
      ...(fraction > 0 && seconds > 1 && { secondsLeft: (seconds * (1 - fraction)) / fraction }),
    });
  };
}

async function* videoFrames(shoot: Shoot, count: number, scratchFile: string): AsyncGenerator<Uint8Array> {
  try {
    while (shoot.finished < count) {
      await shoot.renderNext(scratchFile);
      yield await readFile(scratchFile);
    }
  } finally {
    await rm(scratchFile, { force: true });
  }
}

/** Asks where, and renders the document as it is then. A cancelled sequence keeps the frames that are finished. */
export async function exportPictures(parts: ExportParts, request: ExportRequest): Promise<void> {
  const { store, supervisor, loader, dialogs, scratchFolder } = parts;
  const { kind, format, framesPerSecond } = request;
  if (kind === 'still' && format === 'mp4') throw new Error('A video needs a turntable or an animation.');
  const path = await askForOutput(store, dialogs, format, kind === 'still' ? '' : `-${kind}`);
  if (!path) return;
  await loader.takeTurn(fileNameOf(path), async (turn) => {
    const { content, document } = store.getState();
    const shots = shotsOf(document, content!.scene, request);
    const paths = shots.map((_, index) => (kind === 'still' ? path : framePath(path, index, shots.length)));
    const isSequence = kind !== 'still' && format !== 'mp4';
    const taken = isSequence ? paths.find(existsSync) : undefined;
    if (taken && !(await dialogs.mayReplace(fileNameOf(taken)))) return;
    const shoot = new Shoot(supervisor, turn, {
      content: content!,
      edits: document.edits,
      shots,
      layers: request.layers && format === 'exr',
    });
    try {
      if (format === 'mp4')
        await writeVideo(path, videoFrames(shoot, shots.length, join(scratchFolder, 'frame.png')), framesPerSecond);
      else for (const file of paths) await shoot.renderNext(file);
      const { width, height, samples, isDenoised } = shoot.last!;
      const facts = [`${width} × ${height}`, counted(samples, 'sample'), ...(isDenoised ? ['denoised'] : [])];
      const frames = kind === 'still' ? [] : [counted(shots.length, 'frame')];
      notify(
        store,
        'info',
        `Exported ${fileNameOf(isSequence ? paths[0] : path)}${isSequence ? ' and on' : ''}`,
        [...frames, ...facts].join(', '),
      );
    } catch (error) {
      if (!turn.signal.aborted) throw error;
      notify(
        store,
        'info',
        'The export was cancelled',
        isSequence ? `${counted(shoot.finished, 'frame')} had been written.` : 'Nothing was written.',
      );
    } finally {
      await shoot.end();
    }
  });
}
