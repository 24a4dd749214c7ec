import { ToggleGroup } from 'radix-ui';

export interface SegmentsProps<Value extends string> {
  label: string;
  /** Each value's text. */
  options: Record<Value, string>;
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** A few options side by side, each one click away. */
export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>) {
  return (
    <ToggleGroup.Root
      className="segments"
      type="single"
      aria-label={label}
      value={value ?? ''}
      onValueChange={(next) => next && onChange(next as Value)}
    >
      {Object.entries<string>(options).map(([option, text]) => (
        <ToggleGroup.Item key={option} value={option}>
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
