import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import type { ReactNode } from 'react';

/** A panel that folds. Its summary stays in view when it is folded. */
export function Section({ title, summary, children }: { title: string; summary?: ReactNode; children: ReactNode }) {
  return (
    <Collapsible.Root asChild defaultOpen>
      <section className="section" aria-label={title}>
        <h2>
          <Collapsible.Trigger>
            <ChevronRight />
            {title}
            <span className="section-summary">{summary}</span>
          </Collapsible.Trigger>
        </h2>
        <Collapsible.Content className="section-body">{children}</Collapsible.Content>
      </section>
    </Collapsible.Root>
  );
}
