import { Switch } from 'radix-ui';
import { useId, type ReactNode } from 'react';

interface SwitchFieldProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  /** Sits after the switch. */
  note?: ReactNode;
}

export function SwitchField({ label, isOn, onChange, note }: SwitchFieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      <div className="field-rest">
        <Switch.Root id={id} className="switch" checked={isOn} onCheckedChange={onChange}>
          <Switch.Thumb />
        </Switch.Root>
        <span className="note">{note}</span>
      </div>
    </div>
  );
}
