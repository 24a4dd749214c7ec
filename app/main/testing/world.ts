// A loader between a stand-in importer and a stand-in engine, for tests.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { ModelSource } from '../../document/model';
import type { Scene } from '../../document/scene';
import { UNITS } from '../../document/units';
import type { Content } from '../../protocol/child-calls';
import { EngineSupervisor } from '../children/engine-supervisor';
import type { Importer } from '../loading/import-files';
import { Loader } from '../loading/loader';
import { SceneEditor } from '../opening/scene-editor';
import { createMainStore } from '../state/store';
import { FakeEngine } from './fake-engine';

interface ImportRequest {
  sources?: ModelSource[];
  path?: string;
  keep: string[];
}

interface HeldImport {
  preview: () => void;
  finish: () => void;
  fail: (error: Error) => void;
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A row of unit cubes. */
export function sceneOf(sources: ModelSource[]): Scene {
  const metresPerUnit = UNITS[sources[0].unit ?? 'm'];
  const animations = [{ name: 'walk', start: 1, end: 2 }];
  return {
    models: sources.map(() => ({ members: ['b.obj', 'a.obj'], variants: ['red'], animations, sideFiles: [] })),
    meshes: sources.map(({ path }) => ({ file: `${path}.mesh` })),
    textures: sources.map(({ path }) => ({ file: `${path}.texture` })),
    materials: [],
    instances: [],
    cameras: [],
    report: [],
    metresPerUnit,
    origin: [0, 0, 0],
    bounds: { min: [0, 0, 0], max: [sources.length * metresPerUnit, metresPerUnit, metresPerUnit] },
  } as unknown as Scene;
}

export class World {
  readonly store = createMainStore({ modelPath: 'first.glb', environmentPath: 'first.hdr' });
  readonly engine = {
    show: vi.fn<(content: Content) => void>(),
    cancelShow: vi.fn(),
    meter: vi.fn(() => 1.5),
    describe: vi.fn(() => ({ device: { kind: 'cuda', name: 'Some GPU', reason: '' }, kernelBuilds: [] })),
    resume: vi.fn(() => 0),
    adjust: vi.fn(),
    edit: vi.fn(),
    select: vi.fn(),
    pick: vi.fn(),
    setLimits: vi.fn(),
    compare: vi.fn(),
    cancelCompare: vi.fn(),
  };
  /** All that were started. They share the handlers above. */
  readonly engines: FakeEngine[] = [];
  /** The supervisor's clock. */
  time = 0;
  readonly supervisor: EngineSupervisor;
  readonly importer = {
    importModels: vi.fn(({ sources }: ImportRequest) => sceneOf(sources!)),
    importEnvironment: vi.fn(({ path }: ImportRequest) => ({ map: { file: `${path}.map` }, warnings: [] })),
    importProps: vi.fn(() => undefined),
    importMaps: vi.fn(() => ({ maps: {}, problems: [] })),
  };
  readonly loader: Loader;
  readonly editor: SceneEditor;
  /** Whether each importer that was started still runs. */
  readonly importersRunning: boolean[] = [];
  private onHeld: ((held: HeldImport) => void) | null = null;

  /** `prepare` runs before the first engine starts. */
  constructor(prepare?: (world: World) => void) {
    this.store.setState({ isViewportKnown: true });
    prepare?.(this);
    this.supervisor = new EngineSupervisor(
      this.store,
      (choices) => this.engines[this.engines.push(new FakeEngine(choices, this.engine)) - 1],
      () => this.time,
    );
    onTestFinished(() => this.supervisor.quit());
    this.loader = new Loader(this.store, this.supervisor, () => this.spawnImporter());
    this.editor = new SceneEditor(this.store, this.loader);
  }

  /** With the first scene on screen. */
  static async opened(): Promise<World> {
    const world = new World();
    await world.loader.openIfEmpty();
    return world;
  }

  get state() {
    return this.store.getState();
  }

  /** The paths of the document's models, and then of its light. */
  get files(): string[] {
    const { models, environmentPath } = this.state.document;
    return [...models.map(({ path }) => path), environmentPath];
  }

  open(...paths: string[]): Promise<void> {
    return this.editor.openPaths(paths, 'open');
  }

  /** Starts something, and resolves once its import of models is under way. That then waits for the test. */
  hold(start: () => Promise<void>): Promise<HeldImport & { done: Promise<void> }> {
    return new Promise((resolve) => {
      this.onHeld = (held) => resolve({ ...held, done });
      const done = start();
    });
  }

  private spawnImporter(): Importer {
    const index = this.importersRunning.push(true) - 1;
    let failCall: (cause: Error) => void;
    const call = (
      name: keyof World['importer'],
      request: ImportRequest,
      { onPreview }: { onPreview?: (scene: unknown) => void } = {},
    ) =>
      new Promise((resolve, fail) => {
        failCall = fail;
        const result = this.importer[name](request);
        if (name !== 'importModels' || !this.onHeld) return resolve(result);
        this.onHeld({ preview: () => onPreview?.({ ...result, textures: [] }), finish: () => resolve(result), fail });
        this.onHeld = null;
      });
    const kill = (cause: Error) => {
      this.importersRunning[index] = false;
      failCall(cause);
    };
    return { call, kill, ended: new AbortController().signal } as unknown as Importer;
  }
}
