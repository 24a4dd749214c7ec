import { Switch } from 'radix-ui';
import type { ReactNode } from 'react';
import { Field } from './Field';

interface SwitchFieldProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  /** Sits after the switch. */
  note?: ReactNode;
  action?: ReactNode;
}

export function SwitchField({ label, isOn, onChange, note, action }: SwitchFieldProps) {
  return (
    <Field label={label} action={action}>
      {(id) => (
        <div className="field-rest">
          <Switch.Root id={id} className="switch" checked={isOn} onCheckedChange={onChange}>
            <Switch.Thumb />
          </Switch.Root>
          <span className="note">{note}</span>
        </div>
      )}
    </Field>
  );
}
