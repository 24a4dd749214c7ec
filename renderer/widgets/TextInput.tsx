import { useState, type ComponentProps } from 'react';

type TextInputProps = { name: string; text: string; onCommit: (typed: string) => void } & Pick<
  ComponentProps<'input'>,
  'id' | 'inputMode' | 'className' | 'maxLength'
>;

/** Typing takes effect on Enter or on leaving the field, and Escape takes it back. */
export function TextInput({ name, text, onCommit, ...input }: TextInputProps) {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      {...input}
      aria-label={name}
      value={draft ?? text}
      onChange={(event) => setDraft(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={() => {
        if (draft?.trim()) onCommit(draft.trim());
        setDraft(null);
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Enter') currentTarget.blur();
        if (key === 'Escape') setDraft(null);
      }}
    />
  );
}
