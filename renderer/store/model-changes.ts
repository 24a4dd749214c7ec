import { useRef, useState } from 'react';
import type { ModelChange } from '../../app/protocol/window-calls';

/**
 * Gives the changes to some models that are on their way, and the function that makes one. A change takes an import, so
 * a control shows it from here until main has answered. If it failed, the control then goes back.
 */
export function useModelChanges(...ids: number[]): [ModelChange, (change: ModelChange) => void] {
  const [pending, setPending] = useState<ModelChange>({});
  const unanswered = useRef(0);
  function changeModel(change: ModelChange): void {
    setPending((earlier) => ({ ...earlier, ...change }));
    unanswered.current++;
    const answers = ids.map((id) => window.tessera.changeModel({ id, change }));
    void Promise.all(answers).finally(() => --unanswered.current === 0 && setPending({}));
  }
  return [pending, changeModel];
}
