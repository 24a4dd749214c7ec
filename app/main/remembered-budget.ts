// The one setting that outlasts a run: the user's memory budget.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { isOverBudget, messageOf } from '../protocol/rpc';
import { notify } from './notices';
import type { MainStore } from './store';

const VERSION = 1;
const SETTINGS = z.object({ version: z.literal(VERSION), budgetBytes: z.int().min(1).nullable() });

/** A file that is missing, damaged or of another version leaves the default. */
export function recallBudget(store: MainStore, file: string): void {
  let budgetBytes;
  try {
    ({ budgetBytes } = SETTINGS.parse(JSON.parse(readFileSync(file, 'utf8'))));
  } catch {
    return;
  }
  store.setState(({ limits }) => ({ limits: { ...limits, budgetBytes }, isBudgetRemembered: budgetBytes !== null }));
}

export function rememberBudget(store: MainStore, file: string): void {
  const partial = `${file}.${process.pid}.partial`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    const settings = { version: VERSION, budgetBytes: store.getState().limits.budgetBytes };
    writeFileSync(partial, JSON.stringify(settings), { flush: true });
    renameSync(partial, file);
  } catch (error) {
    notify(store, 'warning', 'The budget lasts only until you quit', messageOf(error));
  }
}

/** An earlier run's budget must not keep the first scene from opening. True if this run now has the default instead. */
export function dropRememberedBudget(store: MainStore, error: unknown): boolean {
  const { isBudgetRemembered, content, limits } = store.getState();
  if (!isOverBudget(error) || !isBudgetRemembered || content) return false;
  store.setState({ limits: { ...limits, budgetBytes: null }, isBudgetRemembered: false });
  notify(store, 'warning', 'Your budget is too small, so the default is in use', messageOf(error));
  return true;
}
