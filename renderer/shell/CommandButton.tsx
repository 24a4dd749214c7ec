import { Toolbar } from 'radix-ui';
import type { ReactNode } from 'react';
import { keyOf, type AnyCommand } from '../../app/protocol/commands';
import { Hint } from '../widgets/Hint';
import { carryOut } from './commands';

interface CommandButtonProps {
  command: AnyCommand;
  label: string;
  icon: ReactNode;
  /** Shown beside the icon where there is room. */
  text?: string;
  pressed?: boolean;
  disabled?: boolean;
  hintSide?: 'right';
}

/** For a toolbar. */
export function CommandButton({ command, label, icon, text, pressed, disabled, hintSide }: CommandButtonProps) {
  return (
    <Hint text={label} shortcut={keyOf(command)} side={hintSide}>
      <Toolbar.Button
        className="button quiet"
        aria-label={label}
        aria-pressed={pressed}
        disabled={disabled}
        onClick={() => carryOut(command)}
      >
        {icon}
        {text && <span className="button-text">{text}</span>}
      </Toolbar.Button>
    </Hint>
  );
}
