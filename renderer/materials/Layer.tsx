import type { ReactNode } from 'react';
import { Section } from '../widgets/Section';

/** Folded unless the material uses it. */
export function Layer({ title, isUsed, children }: { title: string; isUsed: boolean; children: ReactNode }) {
  return (
    <Section title={title} summary={isUsed && <span className="edited-dot" title="In use" />} startsFolded={!isUsed}>
      {children}
    </Section>
  );
}
