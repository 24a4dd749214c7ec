import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import type { ReactNode } from 'react';

interface SectionProps {
  title: string;
  summary?: ReactNode;
  /** Sits after the summary. */
  action?: ReactNode;
  children: ReactNode;
}

/** A panel that folds. Its summary stays in view when it is folded. */
export function Section({ title, summary, action, children }: SectionProps) {
  return (
    <Collapsible.Root asChild defaultOpen>
      <section className="section" aria-label={title}>
        <h2>
          <Collapsible.Trigger>
            <ChevronRight />
            {title}
            <span className="section-summary">{summary}</span>
          </Collapsible.Trigger>
          {action}
        </h2>
        <Collapsible.Content className="section-body">{children}</Collapsible.Content>
      </section>
    </Collapsible.Root>
  );
}
