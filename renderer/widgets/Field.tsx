import { useId, type ReactNode } from 'react';

interface FieldProps {
  label: string;
  /** Sits after the label. */
  action?: ReactNode;
  /** Is given the id that the control must take. */
  children: (id: string) => ReactNode;
}

/** A labelled row. */
export function Field({ label, action, children }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <span className="field-label">
        <label htmlFor={id}>{label}</label>
        {action}
      </span>
      {children(id)}
    </div>
  );
}
