import { setTimeout as delay } from 'node:timers/promises';
import type { EngineCalls } from '../protocol/child-calls';
import { messageOf } from '../protocol/rpc';
import type { Child } from './child';
import { notify } from './notices';
import { RestartPolicy } from './restart-policy';
import { liveViewOf, type MainStore } from './store';
import { watch } from './watch';

export type Engine = Child<EngineCalls>;

/** For calls whose only way to fail is the engine's death, which the supervisor reports. */
export const ignoreExit = (): void => undefined;

/** Keeps an engine running and in step with the store. A new one is given the same content and view. */
export class EngineSupervisor {
  private readonly policy = new RestartPolicy(() => performance.now());
  private running: Engine | null = null;
  private next!: Promise<Engine>;
  private isQuitting = false;
  private isAdjusting = false;
  private isBehind = false;

  constructor(
    private readonly store: MainStore,
    private readonly spawn: () => Engine,
  ) {
    watch(store, liveViewOf, () => void this.sendView());
    this.start();
  }

  /** The running engine, or the one that is starting. Rejects once the supervisor has given up. */
  ready(): Promise<Engine> {
    return this.next;
  }

  /** As `ready`, but a stopped engine starts again, empty: the old content may be what kept stopping it. */
  readyForNewContent(): Promise<Engine> {
    if (this.store.getState().engine.phase === 'stopped' && !this.isQuitting) {
      this.store.setState({ content: null });
      this.start();
    }
    return this.ready();
  }

  start(): void {
    this.expect(this.launch());
  }

  /** From now on, the engine's exit is no fault. */
  quit(): void {
    this.isQuitting = true;
  }

  private expect(engine: Promise<Engine>): void {
    this.next = engine;
    engine.catch(ignoreExit);
  }

  private async launch(): Promise<Engine> {
    this.store.setState({ engine: { phase: 'starting' } });
    const engine = this.spawn();
    try {
      const info = await engine.call('describe', null);
      const { content } = this.store.getState();
      if (content) await engine.call('show', content);
      this.running = engine;
      void this.sendView();
      this.store.setState({ engine: { phase: 'running', ...info } });
    } catch (error) {
      return this.replace(engine, messageOf(error));
    }
    void Promise.race([engine.exited, engine.call('untilFault', null).catch(messageOf)]).then((cause) =>
      this.expect(this.replace(engine, cause)),
    );
    return engine;
  }

  private async replace(engine: Engine, cause: string): Promise<Engine> {
    this.running = null;
    engine.kill(new Error(cause));
    const delayMs = this.isQuitting ? null : this.policy.faulted();
    if (delayMs === null) {
      this.store.setState({ engine: { phase: 'stopped', cause }, notices: [] });
      throw new Error('The tracer is not running.');
    }
    this.store.setState({ engine: { phase: 'starting' } });
    notify(this.store, 'warning', 'The tracer was restarted', `${cause} The scene and the camera are kept.`);
    await delay(delayMs);
    return this.launch();
  }

  /** One view is in flight and the latest wins, so moves cannot queue up behind launches. */
  private async sendView(): Promise<void> {
    this.isBehind = true;
    if (this.isAdjusting) return;
    this.isAdjusting = true;
    while (this.isBehind && this.running) {
      this.isBehind = false;
      await this.running.call('adjust', liveViewOf(this.store.getState())).catch(ignoreExit);
    }
    this.isAdjusting = false;
  }
}
