import { TextInput } from './TextInput';

interface NumberInputProps {
  id?: string;
  name: string;
  text: string;
  range: { min: number; max: number };
  onChange: (value: number) => void;
  /** A comma then parts thousands. Otherwise it is a decimal point. */
  isWhole?: boolean;
  /** May be typed for 0. */
  zero?: string;
}

export function NumberInput({ range, onChange, isWhole = false, zero, ...input }: NumberInputProps) {
  function commit(typed: string): void {
    const value = typed.toLowerCase() === zero?.toLowerCase() ? 0 : Number(typed.replaceAll(',', isWhole ? '' : '.'));
    if (Number.isFinite(value)) onChange(Math.min(Math.max(isWhole ? Math.round(value) : value, range.min), range.max));
  }
  return <TextInput {...input} inputMode="decimal" onCommit={commit} />;
}
