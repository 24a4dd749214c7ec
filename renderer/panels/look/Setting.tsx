// Fields that are bound to one of the document's settings.
import { SETTING_RANGES, type RenderSettings } from '../../../app/document/document';
import { settingsChanged, useWindowState } from '../../store/window-store';
import { SegmentsField } from '../../widgets/SegmentsField';
import { SliderField, type SliderFieldProps } from '../../widgets/SliderField';
import { SwitchField } from '../../widgets/SwitchField';

type NameOf<Value> = {
  [Name in keyof RenderSettings]: RenderSettings[Name] extends Value ? Name : never;
}[keyof RenderSettings];

export function useSetting<Name extends keyof RenderSettings>(name: Name): RenderSettings[Name] {
  return useWindowState((state) => state.settings[name]);
}

type NumberSettingProps = { of: NameOf<number> } & Omit<SliderFieldProps, 'value' | 'onChange' | 'range'>;

export function NumberSetting({ of, ...field }: NumberSettingProps) {
  const value = useSetting(of);
  return (
    <SliderField
      {...field}
      value={value}
      range={SETTING_RANGES[of]}
      onChange={(next) => settingsChanged({ [of]: next })}
    />
  );
}

export function SwitchSetting({ of, ...field }: { of: NameOf<boolean>; label: string; note?: string }) {
  return <SwitchField {...field} isOn={useSetting(of)} onChange={(next) => settingsChanged({ [of]: next })} />;
}

interface ChoiceSettingProps<Name extends NameOf<string>> {
  of: Name;
  label: string;
  options: Record<RenderSettings[Name], string>;
}

export function ChoiceSetting<Name extends NameOf<string>>({ of, ...field }: ChoiceSettingProps<Name>) {
  return <SegmentsField {...field} value={useSetting(of)} onChange={(next) => settingsChanged({ [of]: next })} />;
}
