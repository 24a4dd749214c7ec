// Faults for the app's own processes, and what a user does about them.
import { expect } from '@playwright/test';

/** Kills the app's own child once there is one other than `previous`, and returns its id. */
export async function kill(tessera, role, previous) {
  let pid;
  await expect
    .poll(async () => (pid = (await tessera.child(role))?.pid ?? previous), { intervals: [50] })
    .not.toBe(previous);
  process.kill(pid, 'SIGKILL');
  return pid;
}

/** The device's interface acts as if the next launch had failed so. The device itself is left alone. */
export function injectFault(tessera, kind) {
  return tessera.app.evaluate((_, fault) => globalThis.injectFault(fault), { kind });
}

/** Kills the engine as soon as the loading card comes to `stage`, with its bar at `fraction` or past it. */
export function killEngineAtStage(tessera, stage, fraction = 0) {
  return tessera.app.evaluate(
    ({ app, BrowserWindow }, { stage, fraction }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      const { send } = webContents;
      webContents.send = (channel, message) => {
        send.call(webContents, channel, message);
        if (!message?.loading?.stage.startsWith(stage) || message.loading.fraction < fraction) return;
        webContents.send = send;
        process.kill(app.getAppMetrics().find(({ name }) => name === 'Tessera tracer').pid, 'SIGKILL');
      };
    },
    { stage, fraction },
  );
}

/**
 * Waits for the engine after a fault, starting it if it is left stopped, and dismisses the notice.
 * Gives all that the user was told, and the samples that this says were kept.
 */
export async function recover(tessera) {
  const stopped = tessera.page.getByRole('alert').filter({ hasText: 'The tracer keeps stopping' });
  const restarted = tessera.notices.filter({ hasText: 'The tracer was restarted' });
  await expect(stopped.or(restarted)).toBeVisible();
  const wasStopped = await stopped.isVisible();
  let told = '';
  if (wasStopped) {
    told = await stopped.innerText();
    await tessera.button('Start it again').click();
  }
  told += await restarted.innerText();
  await restarted.getByRole('button', { name: 'Dismiss' }).click();
  await expect(restarted).toHaveCount(0);
  return { told, wasStopped, samples: Number(/([\d,]+) samples? are kept/.exec(told)?.[1].replaceAll(',', '') ?? 0) };
}
