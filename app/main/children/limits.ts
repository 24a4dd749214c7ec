import { messageOf } from '../../protocol/rpc';
import type { UserLimits } from '../../protocol/window-state';
import { rememberBudget } from '../projects/remembered-budget';
import { dismissNotice, notify } from '../state/notices';
import type { MainStore } from '../state/store';
import { despiteFaults } from './engine-child';
import type { EngineSupervisor } from './engine-supervisor';

/** Returns the function that changes limits. The store gets only what the tracer has taken; a refusal is a notice. */
export function limitsChanger(
  store: MainStore,
  supervisor: EngineSupervisor,
  settingsFile: string,
): (change: Partial<UserLimits>) => Promise<void> {
  let refusalId = -1;
  return async (change) => {
    const isOfBudget = 'budgetBytes' in change;
    dismissNotice(store, refusalId);
    try {
      // The budget may be what keeps a stopped engine from starting.
      if (store.getState().engine.phase !== 'stopped') {
        await despiteFaults(
          () => supervisor.ready(),
          (engine) => engine.call('setLimits', change),
        );
      }
    } catch (error) {
      const title = `The ${isOfBudget ? 'budget' : 'block size'} was not changed`;
      refusalId = notify(store, 'error', title, messageOf(error));
      return;
    }
    store.setState(({ limits }) => ({ limits: { ...limits, ...change } }));
    if (!isOfBudget) return;
    store.setState({ isBudgetRemembered: false });
    rememberBudget(store, settingsFile);
  };
}
