import { Slider } from 'radix-ui';
import type { ReactNode } from 'react';
import { Field } from './Field';
import { NumberInput } from './NumberInput';

interface Steps {
  min: number;
  max: number;
  step: number;
}

export interface SliderFieldProps {
  label: string;
  value: number;
  onChange: (value: number) => void;
  /** What can be typed. */
  range: { min: number; max: number };
  decimals: number;
  /** The useful part of the range: even steps, or a rising list of the values to stop at. */
  slider: Steps | number[];
  /** For assistive technology, where the label leans on what is above it. */
  name?: string;
  /** Shown for 0, and may be typed. */
  zero?: string;
  /** Sits after the label. */
  action?: ReactNode;
}

function trackOf(slider: Steps | number[], value: number): Steps & { value: [number] } {
  if (!Array.isArray(slider)) return { ...slider, value: [Math.min(Math.max(value, slider.min), slider.max)] };
  const distances = slider.map((stop) => Math.abs(stop - value));
  return { min: 0, max: slider.length - 1, step: 1, value: [distances.indexOf(Math.min(...distances))] };
}

/** A number that can be dragged or typed. */
export function SliderField(props: SliderFieldProps) {
  const { label, name = label, value, onChange, range, decimals, slider, zero, action } = props;
  const text = value === 0 && zero ? zero : (Number(value.toFixed(decimals)) + 0).toFixed(decimals);
  const change = (next: number) => onChange(Math.min(Math.max(Number(next.toFixed(decimals)), range.min), range.max));
  return (
    <Field label={label} action={action}>
      {(id) => (
        <>
          <Slider.Root
            className="slider"
            {...trackOf(slider, value)}
            onValueChange={([position]) => change(Array.isArray(slider) ? slider[position] : position)}
          >
            <Slider.Track className="slider-track">
              <Slider.Range className="slider-range" />
            </Slider.Track>
            <Slider.Thumb className="slider-thumb" aria-label={name} aria-valuetext={text} />
          </Slider.Root>
          <NumberInput {...{ id, name, text, range, zero }} isWhole={decimals === 0} onChange={change} />
        </>
      )}
    </Field>
  );
}
