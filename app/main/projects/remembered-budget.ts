// The user's memory budget outlasts a run.
import { z } from 'zod';
import { isOverBudget, messageOf } from '../../protocol/rpc';
import { notify } from '../state/notices';
import type { MainStore } from '../state/store';
import { readSettings, writeSettings } from './settings-file';

const VERSION = 1;
const SETTINGS = z.object({ version: z.literal(VERSION), budgetBytes: z.int().min(1).nullable() });

export function recallBudget(store: MainStore, file: string): void {
  const budgetBytes = readSettings(file, SETTINGS)?.budgetBytes ?? null;
  store.setState(({ limits }) => ({ limits: { ...limits, budgetBytes }, isBudgetRemembered: budgetBytes !== null }));
}

export function rememberBudget(store: MainStore, file: string): void {
  const settings = { version: VERSION, budgetBytes: store.getState().limits.budgetBytes };
  writeSettings(store, file, settings, 'The budget lasts only until you quit');
}

/** An earlier run's budget must not keep the first scene from opening. True if this run now has the default instead. */
export function dropRememberedBudget(store: MainStore, error: unknown): boolean {
  const { isBudgetRemembered, content, limits } = store.getState();
  if (!isOverBudget(error) || !isBudgetRemembered || content) return false;
  store.setState({ limits: { ...limits, budgetBytes: null }, isBudgetRemembered: false });
  notify(store, 'warning', 'Your budget is too small, so the default is in use', messageOf(error));
  return true;
}
