import { Field } from './Field';

interface ChooserProps {
  label: string;
  names: string[];
  /** An index into `names`, or null for `none`. */
  value: number | null;
  onChange: (value: number | null) => void;
  /** The text of a first option that stands for no choice. */
  none?: string;
}

/** One of a list of any length. */
export function Chooser({ label, names, value, onChange, none }: ChooserProps) {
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
          {names.map((name, index) => (
            <option key={index} value={index}>
              {name || `${label} ${index + 1}`}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
