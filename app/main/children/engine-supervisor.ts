import { setTimeout as delay } from 'node:timers/promises';
import { counted } from '../../document/counted';
import type { EngineSetup } from '../../protocol/child-calls';
import { isOverBudget, messageOf } from '../../protocol/rpc';
import { dropRememberedBudget } from '../projects/remembered-budget';
import { dismissNotice, notify } from '../state/notices';
import type { MainStore } from '../state/store';
import { until } from '../state/watch';
import { brief, relayEvents } from './engine-briefing';
import { ignoreExit, TimeoutFault, type Engine } from './engine-child';
import { RestartPolicy } from './restart-policy';
import { keepViewInStep } from './view-sender';

/** A process that is stuck in the driver can outlast its SIGKILL. */
const EXIT_WAIT_MS = 5000;

export type EngineChoices = Omit<EngineSetup, 'nativeFolder' | 'checkpointFile'>;

/** Why an engine takes another's place, for the notice that it gives once it runs. */
interface Story {
  title: string;
  cause?: string;
}

/** Keeps an engine running and in step with the store. A new one is given the same content, view, limits and samples. */
export class EngineSupervisor {
  private readonly policies: Record<EngineSetup['device'], RestartPolicy>;
  /** Set once the user has chosen the CPU. */
  private cpuReason: string | null = null;
  private mayHaveGpu = true;
  private engine: Engine | undefined;
  /** Counts the decisions to start or stop. What an earlier one set going gives way. */
  private turn = 0;
  private noticeId = -1;

  constructor(
    private readonly store: MainStore,
    private readonly spawn: (choices: EngineChoices) => Engine,
    now = () => performance.now(),
  ) {
    this.policies = { auto: new RestartPolicy(now), cpu: new RestartPolicy(now) };
    void this.launch(null);
  }

  /** The running engine, once there is one. While it is stopped this rejects, or with `patience`, waits for the user. */
  async ready(patience?: AbortSignal): Promise<Engine> {
    const isOver = (phase: string) => phase === 'running' || (phase === 'stopped' && !patience);
    await until(this.store, ({ engine }) => isOver(engine.phase), patience);
    if (this.store.getState().engine.phase === 'stopped') throw new Error('The tracer is not running.');
    return this.engine!;
  }

  /** Starts a stopped engine on the device that it had. */
  startIfStopped(): void {
    if (this.isStopped()) void this.launch({ title: 'The tracer was restarted' });
  }

  tryGpu(): void {
    if (this.cpuReason === null) return this.startIfStopped();
    this.cpuReason = null;
    void this.launch({ title: 'The tracer was restarted' });
  }

  useCpu(): void {
    if (this.cpuReason !== null) return this.startIfStopped();
    this.cpuReason = this.isStopped() ? 'you chose it after the tracer kept failing' : 'you chose it';
    void this.launch({ title: 'The tracer is now on the CPU' });
  }

  quit(): void {
    this.stop('Tessera is quitting.');
  }

  private isStopped(): boolean {
    return this.store.getState().engine.phase === 'stopped';
  }

  private device(): EngineSetup['device'] {
    return this.cpuReason === null ? 'auto' : 'cpu';
  }

  /** Ends the present engine, which is then no fault. */
  private nextTurn(): number {
    this.turn++;
    this.engine?.kill(new Error('The tracer was stopped.'));
    return this.turn;
  }

  private stop(cause: string): void {
    this.nextTurn();
    this.store.setState({ engine: { phase: 'stopped', cause, canUseCpu: this.mayHaveGpu }, notices: [] });
  }

  private async launch(story: Story | null, delayMs = 0): Promise<void> {
    const { store } = this;
    const turn = this.nextTurn();
    store.setState({ engine: { phase: 'starting' } });
    // Two engines at once could pass the budget.
    if (this.engine) await Promise.race([this.engine.exited, delay(EXIT_WAIT_MS, null, { ref: false })]);
    if (delayMs > 0) await delay(delayMs);
    if (turn !== this.turn) return;

    const device = this.device();
    const longestLaunchMs = this.policies[device].longestLaunchMs();
    const engine = this.spawn({ device, budgetBytes: store.getState().limits.budgetBytes, longestLaunchMs });
    this.engine = engine;
    engine.ended.addEventListener('abort', () => turn === this.turn && this.faulted(engine.ended.reason as Error));
    relayEvents(engine, store).catch(ignoreExit);
    try {
      const { samples, ...info } = await brief(engine, store);
      engine.ended.throwIfAborted();
      if (device === 'auto') this.mayHaveGpu = info.device.kind === 'cuda';
      keepViewInStep(store, engine);
      info.device.reason = this.cpuReason ?? info.device.reason;
      store.setState({ engine: { phase: 'running', isCpuByChoice: device === 'cpu', ...info } });
      if (story && store.getState().content) this.say(story, outcomeOf(samples, longestLaunchMs));
      else dismissNotice(store, this.noticeId);
    } catch (error) {
      if (turn !== this.turn) return;
      if (!isOverBudget(error)) engine.kill(error as Error);
      else if (dropRememberedBudget(store, error)) void this.launch(story);
      // Another try would meet the same refusal.
      else this.stop(messageOf(error));
    }
  }

  private faulted(fault: Error): void {
    const cause = fault.message;
    const delayMs = this.policies[this.device()].faulted({ isTimeout: fault instanceof TimeoutFault });
    if (delayMs === null) return this.stop(cause);
    this.say({ title: 'The tracer is restarting', cause }, '');
    void this.launch({ title: 'The tracer was restarted', cause }, delayMs);
  }

  private say({ title, cause }: Story, outcome: string): void {
    dismissNotice(this.store, this.noticeId);
    this.noticeId = notify(this.store, cause ? 'warning' : 'info', title, [cause, outcome].filter(Boolean).join('\n'));
  }
}

function outcomeOf(samples: number, longestLaunchMs: number | null): string {
  const kept =
    samples > 0
      ? `The scene, the camera and ${counted(samples, 'sample')} are kept.`
      : 'The scene and the camera are kept. The image had no checkpoint yet, so its samples start over.';
  return longestLaunchMs === null ? kept : `${kept} Launches are now cut to ${longestLaunchMs} ms.`;
}
