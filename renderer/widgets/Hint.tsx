import { Tooltip } from 'radix-ui';
import type { ReactElement } from 'react';

interface HintProps {
  text: string;
  shortcut?: string;
  side?: 'right';
  children: ReactElement;
}

export function Hint({ text, shortcut, side, children }: HintProps) {
  return (
    <Tooltip.Root disableHoverableContent>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="hint" side={side} sideOffset={6} collisionPadding={8}>
          {text}
          {shortcut && <kbd>{shortcut}</kbd>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
