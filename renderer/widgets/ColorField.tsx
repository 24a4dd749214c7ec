import { Color } from 'three';
import type { Vec3 } from '../../app/document/vector';
import { Field } from './Field';

interface ColorFieldProps {
  label: string;
  /** For assistive technology, where the label leans on what is above it. */
  name: string;
  linearRgb: Vec3;
  onChange: (linearRgb: Vec3) => void;
}

export const cssColorOf = (linearRgb: Vec3): string => `#${new Color(...linearRgb).getHexString()}`;

/** The user picks in sRGB. */
export function ColorField({ label, name, linearRgb, onChange }: ColorFieldProps) {
  const picked = (hex: string) => {
    const { r, g, b } = new Color(hex);
    onChange([Math.min(r, 1), Math.min(g, 1), Math.min(b, 1)]);
  };
  return (
    <Field label={label}>
      {(id) => (
        <>
          {' '}
          <input
            id={id}
            type="color"
            aria-label={name}
            value={cssColorOf(linearRgb)}
            onChange={({ target }) => picked(target.value)}
          />
          <span className="note hex">{cssColorOf(linearRgb)}</span>
        </>
      )}
    </Field>
  );
}
