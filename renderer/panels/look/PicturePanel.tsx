import { SETTING_RANGES } from '../../../app/document/document';
import { settingsChanged } from '../../store/window-store';
import { NumberInput } from '../../widgets/NumberInput';
import { Section } from '../../widgets/Section';
import { SegmentsField } from '../../widgets/SegmentsField';
import { SwitchSetting, useSetting } from './Setting';

const SHAPES: Record<string, number> = {
  '16:9': 16 / 9,
  '3:2': 3 / 2,
  '4:3': 4 / 3,
  '1:1': 1,
  '4:5': 4 / 5,
  '9:16': 9 / 16,
};
const SHAPE_LABELS = Object.fromEntries(Object.keys(SHAPES).map((name) => [name, name]));

/** The exported picture's size. Another shape keeps the longer side. */
export function SizeFields() {
  const [width, height] = [useSetting('outputWidth'), useSetting('outputHeight')];
  const shape = Object.keys(SHAPES).find((name) => Math.abs(width / height / SHAPES[name] - 1) < 0.005);
  function reshape(name: string): void {
    const longer = Math.max(width, height);
    const [outputWidth, outputHeight] = [SHAPES[name], 1 / SHAPES[name]].map((ratio) =>
      Math.ceil(longer * Math.min(ratio, 1) - 0.49),
    );
    settingsChanged({ outputWidth, outputHeight });
  }
  return (
    <>
      <div className="field pair">
        <span className="field-label">Size, pixels</span>
        <NumberInput
          name="Picture width"
          text={String(width)}
          isWhole
          range={SETTING_RANGES.outputWidth}
          onChange={(outputWidth) => settingsChanged({ outputWidth })}
        />
        <span className="note">×</span>
        <NumberInput
          name="Picture height"
          text={String(height)}
          isWhole
          range={SETTING_RANGES.outputHeight}
          onChange={(outputHeight) => settingsChanged({ outputHeight })}
        />
      </div>
      <SegmentsField label="Shape" options={SHAPE_LABELS} value={shape} onChange={reshape} />
    </>
  );
}

export function PicturePanel() {
  return (
    <Section title="Picture" summary={`${useSetting('outputWidth')} × ${useSetting('outputHeight')}`}>
      <SizeFields />
      <SwitchSetting of="aspectGuide" label="Aspect guide" note="Shows what is exported" />
    </Section>
  );
}
