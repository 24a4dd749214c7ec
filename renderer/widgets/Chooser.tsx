import { Field } from './Field';

interface ChooserProps {
  label: string;
  names: string[];
  /** An index into `names`, or null for `none`. */
  value: number | null;
  onChange: (value: number | null) => void;
  /** The text of a first option that stands for no choice. */
  none?: string;
  /** Why an option cannot be chosen, if it cannot. */
  objectionTo?: (index: number) => string | undefined;
}

/** One of a list of any length. */
export function Chooser({ label, names, value, onChange, none, objectionTo }: ChooserProps) {
  return (
    <Field label={label}>
      {(id) => (
        <select
          id={id}
          className="chooser"
          value={value ?? ''}
          onChange={({ target }) => onChange(target.value === '' ? null : Number(target.value))}
        >
          {none && <option value="">{none}</option>}
          {names.map((name, index) => {
            const objection = objectionTo?.(index);
            return (
              <option key={index} value={index} disabled={objection !== undefined}>
                {name || `${label} ${index + 1}`}
                {objection && ` (${objection})`}
              </option>
            );
          })}
        </select>
      )}
    </Field>
  );
}
