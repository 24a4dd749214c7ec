// What goes into the log, apart from what the children print.
import { app, type WebContents } from 'electron';
import { inspect } from 'node:util';
import type { MainStore } from '../state/store';
import { watch } from '../state/watch';
import { engineLine, megabytes, sceneLine } from './engine-lines';
import { log } from './log';
import { systemLines } from './system';

function logPageErrors(page: WebContents): void {
  page.on('console-message', ({ level, message }) => level === 'error' && log(`Error in the page: ${message}`));
  page.on('unresponsive', () => log('The page does not answer'));
}

/** The run's start and end, and errors that nothing else catches. */
export function logProcesses(): void {
  log(systemLines().join('\n'));
  app.on('quit', (_, code) => log(`Quit, with code ${code}`));
  process.on('uncaughtExceptionMonitor', (error) => log(`Uncaught error: ${inspect(error)}`));
  process.on('unhandledRejection', (error) => {
    log(`Uncaught rejection: ${inspect(error)}`);
    console.error(error);
  });
  app.on('web-contents-created', (_, page) => logPageErrors(page));
  app.on('render-process-gone', (_event, _page, { reason, exitCode }) =>
    log(`The page's process ended (${reason}, code ${exitCode})`),
  );
  app.on('child-process-gone', (_, { type, name = type, reason, exitCode }) => {
    // Our own children end at every load, and say for themselves when that is a surprise.
    if (!name.startsWith('Tessera')) log(`The ${name} process ended (${reason}, code ${exitCode})`);
  });
}

/** The device, loads, the budget and notices. */
export function logState(store: MainStore): void {
  watch(store, ({ engine }) => engineLine(engine), log);
  watch(
    store,
    ({ limits }) => limits.budgetBytes,
    (bytes) => log(`Budget: ${bytes === null ? 'the default' : megabytes(bytes)}`),
  );
  store.subscribe(({ loading, content, document, notices }, before) => {
    if (loading && loading.name !== before.loading?.name)
      log(`${loading.isExport ? 'Exporting' : 'Loading'} ${loading.name}`);
    if (content && content !== before.content)
      log(`Showing ${sceneLine(content.scene)}, lit by ${document.environmentPath}`);
    for (const { kind, title, detail } of notices.filter((notice) => !before.notices.includes(notice)))
      log(`Notice (${kind}): ${title}\n${detail}`);
  });
}
