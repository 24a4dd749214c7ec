import { Segments, type SegmentsProps } from './Segments';

/** A labelled row of options. */
export function SegmentsField<Value extends string>(props: SegmentsProps<Value>) {
  return (
    <div className="field segmented">
      <span className="field-label">{props.label}</span>
      <Segments {...props} />
    </div>
  );
}
