import type { ReactNode } from 'react';
import { Hint } from './Hint';

interface IconButtonProps {
  label: string;
  icon: ReactNode;
  onClick: () => void;
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
}

export function IconButton({ label, icon, onClick, shortcut, pressed, disabled }: IconButtonProps) {
  return (
    <Hint text={label} shortcut={shortcut}>
      <button
        className="button quiet small icon"
        aria-label={label}
        aria-pressed={pressed}
        disabled={disabled}
        onClick={onClick}
      >
        {icon}
      </button>
    </Hint>
  );
}
