// Reads all that the soak watches: the ledger, each process, and the files that the app leaves about.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { kill, recover } from '../support/faults';
import { MB } from '../support/statistics';
import { familyOf, figuresOf, filesIn } from './processes';

const NAMES = { Browser: 'main', Tab: 'page', 'Tessera tracer': 'engine' };
/** The driver loads some kernels only when a scene first needs them, so these two are judged by their trend. */
const DRIVER_USES = ['context', 'localMemory'];

const heapOf = ({ heapUsed, external }) => ({ 'heap, MB': (heapUsed + external) / MB });

export class Gauges {
  /** Replaces the engine with one that can be asked. `file` names the folders that the app was given. */
  static async attach(tessera, file, { leak }) {
    await tessera.app.evaluate(
      ({ utilityProcess }, [probed, ...words]) => {
        const { fork } = utilityProcess;
        utilityProcess.fork = (script, args, options) => {
          if (options.serviceName !== 'Tessera tracer') return fork(script, args, options);
          utilityProcess.fork = fork;
          return (globalThis.engine = fork(probed, [...args, script, ...words], options));
        };
        process.getBuiltinModule('v8').setFlagsFromString('--expose-gc');
        globalThis.collectGarbage = process.getBuiltinModule('vm').runInNewContext('gc');
      },
      [join(import.meta.dirname, 'probed-engine.js'), ...(leak ? ['leak'] : [])],
    );
    await kill(tessera, 'tracer');
    await recover(tessera);
    return new Gauges(tessera, file, await tessera.page.context().newCDPSession(tessera.page));
  }

  constructor(tessera, file, devtools) {
    Object.assign(this, { app: tessera.app, page: tessera.page, file, devtools });
  }

  /** Main's own calls have no negative ids, so it ignores the replies. */
  askEngine(name, request, replyId) {
    return this.app.evaluate(
      (_, { replyId, ...call }) =>
        new Promise((resolve) => {
          const { engine } = globalThis;
          const listen = ({ id, result }) => id === replyId && engine.off('message', listen) && resolve(result);
          engine.on('message', listen).postMessage({ id: -1, ...call });
        }),
      { name, request, replyId },
    );
  }

  async memory() {
    return (await this.askEngine('stats', null, -1)).memory;
  }

  /** Each use that is the scene's or the view's, in bytes. */
  async ledger() {
    return (await this.memory()).uses.filter(({ use }) => !DRIVER_USES.includes(use));
  }

  /** Waits until only Chromium's processes and the engine are left, and names them by their ids. */
  async restingProcesses() {
    let named;
    const visitors = async () => {
      const metrics = await this.app.evaluate(({ app }) => app.getAppMetrics());
      const nameOf = ({ type, name = type }) => NAMES[name] ?? name;
      named = familyOf(this.app.process().pid).map((pid) => {
        const known = metrics.find((child) => child.pid === pid);
        return [known ? nameOf(known) : `helper ${pid}`, pid];
      });
      this.firstNames ??= named.map(([name]) => name).filter((name) => name !== 'Tessera importer');
      return named.map(([name]) => name).filter((name) => !this.firstNames.includes(name));
    };
    await expect.poll(visitors, { intervals: [100], message: 'Processes were left behind' }).toEqual([]);
    return named;
  }

  /** After collecting the garbage, so that what is left is held. */
  async heaps() {
    // The frame worker has a heap of its own in the page's process.
    await this.page.workers()[0].evaluate(() => globalThis.gc({ type: 'major', execution: 'async' }));
    await this.devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await this.devtools.send('Runtime.getHeapUsage');
    const { nodes, jsEventListeners: listeners } = await this.devtools.send('Memory.getDOMCounters');
    const main = await this.app.evaluate(async () => {
      globalThis.collectGarbage();
      await new Promise(setImmediate);
      globalThis.collectGarbage();
      return process.memoryUsage();
    });
    return {
      main: heapOf(main),
      page: { ...heapOf({ heapUsed: usedSize, external: backingStorageSize }), nodes, listeners },
      engine: heapOf(await this.askEngine('ping', 'heap', -2)),
    };
  }

  async read() {
    const processes = await this.restingProcesses();
    const heaps = await this.heaps();
    const ofDriver = (await this.memory()).uses.filter(({ use }) => DRIVER_USES.includes(use));
    return {
      ...Object.fromEntries(processes.map(([name, pid]) => [name, { ...figuresOf(pid), ...heaps[name] }])),
      ledger: { 'driver, MB': ofDriver.reduce((sum, { deviceBytes }) => sum + deviceBytes, 0) / MB },
      'run folder': filesIn(this.file('run')),
      'temporary folder': filesIn(this.file('tmp')),
      'settings folder': filesIn(this.file('config'), (name) => !name.includes('tessera.log')),
      'unfinished in the cache': filesIn(this.file('scenes'), (name) => name.includes('.partial')),
    };
  }
}
