import { useRef, useState } from 'react';
import type { ModelChange } from '../../app/protocol/window-calls';

/**
 * Gives the changes to a model that are on their way, and the function that makes one. A change takes an import, so
 * a control shows it from here until main has answered. If it failed, the control then goes back.
 */
export function useModelChanges(id: number): [ModelChange, (change: ModelChange) => void] {
  const [pending, setPending] = useState<ModelChange>({});
  const unanswered = useRef(0);
  function changeModel(change: ModelChange): void {
    setPending((earlier) => ({ ...earlier, ...change }));
    unanswered.current++;
    void window.tessera.changeModel({ id, change }).finally(() => --unanswered.current === 0 && setPending({}));
  }
  return [pending, changeModel];
}
