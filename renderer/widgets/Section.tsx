import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import type { ReactNode } from 'react';
import { sectionToggled, useOpenSections } from '../store/section-store';

interface SectionProps {
  title: string;
  summary?: ReactNode;
  /** Sits after the summary. */
  action?: ReactNode;
  startsFolded?: boolean;
  children: ReactNode;
}

/** A panel that folds. Its summary stays in view when it is folded. */
export function Section({ title, summary, action, startsFolded = false, children }: SectionProps) {
  const isOpen = useOpenSections((sections) => sections[title] ?? !startsFolded);
  return (
    <Collapsible.Root asChild open={isOpen} onOpenChange={(open) => sectionToggled(title, open)}>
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
