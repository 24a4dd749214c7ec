import type { ReactNode } from 'react';
import { Hint } from './Hint';

/** A word that explains itself to the pointer and to the keyboard. */
export function Term({ hint, children }: { hint: string; children: ReactNode }) {
  return (
    <Hint text={hint}>
      <span className="term" tabIndex={0}>
        {children}
      </span>
    </Hint>
  );
}
