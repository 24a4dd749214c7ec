import type { ReactNode } from 'react';
import { Meter } from './Meter';

/** A figure in a table, with a bar to compare it by. */
export function BarFigure({ fraction, children }: { fraction: number; children: ReactNode }) {
  return (
    <div className="bar-figure">
      <div aria-hidden>
        <Meter label="" fraction={fraction} />
      </div>
      <span>{children}</span>
    </div>
  );
}
