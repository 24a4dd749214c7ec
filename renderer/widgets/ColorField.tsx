import type { ReactNode } from 'react';
import { Color } from 'three';
import type { Vec3 } from '../../app/document/vector';
import { Field } from './Field';
import { TextInput } from './TextInput';

interface ColorFieldProps {
  label: string;
  /** For assistive technology, where the label leans on what is above it. */
  name: string;
  linearRgb: Vec3;
  onChange: (linearRgb: Vec3) => void;
  action?: ReactNode;
}

export const cssColorOf = (linearRgb: Vec3): string => `#${new Color(...linearRgb).getHexString()}`;

/** The user picks in sRGB. */
export function ColorField({ label, name, linearRgb, onChange, action }: ColorFieldProps) {
  const picked = (hex: string) => {
    const { r, g, b } = new Color(hex);
    onChange([Math.min(r, 1), Math.min(g, 1), Math.min(b, 1)]);
  };
  const typed = (text: string) => /^#?([\da-f]{3}){1,2}$/i.test(text) && picked(`#${text.replace('#', '')}`);
  return (
    <Field label={label} action={action}>
      {(id) => (
        <>
          <input
            id={id}
            type="color"
            aria-label={name}
            value={cssColorOf(linearRgb)}
            onChange={({ target }) => picked(target.value)}
          />
          <TextInput className="hex" name={`${name}, in hex`} text={cssColorOf(linearRgb)} onCommit={typed} />
        </>
      )}
    </Field>
  );
}
