// Fields that are bound to the material in the editor.
import type { ReactNode } from 'react';
import {
  MATERIAL_RANGES,
  type MaterialNumber,
  type MaterialValues,
  type TextureRole,
} from '../../app/document/material';
import { SHARE_SLIDER } from '../panels/look/sliders';
import { edit } from '../store/scene-store';
import { ColorField } from '../widgets/ColorField';
import { ResetButton } from '../widgets/ResetButton';
import { SliderField, type SliderFieldProps } from '../widgets/SliderField';
import { SwitchField } from '../widgets/SwitchField';
import { useEdited } from './editing';
import { WithMap } from './MapSlot';

interface Bound<Name> {
  of: Name;
  label: string;
  /** In full, where the label leans on its group. */
  name?: string;
  map?: TextureRole;
}

/** The button that takes a value back, if it has been changed. */
export function useReset(of: keyof MaterialValues, name: string): ReactNode {
  const { own, id } = useEdited();
  // An added material has no file to go back to.
  if (!own.values || !(of in own.values) || own.base === null) return null;
  return (
    <ResetButton
      label={`Reset ${name}`}
      usual="the file’s value"
      onClick={() => edit({ type: 'reset-values', id, names: [of] })}
    />
  );
}

type NumberProps = Bound<MaterialNumber> & Partial<Pick<SliderFieldProps, 'slider' | 'decimals'>>;

export function NumberValue({ of, label, name = label, map, ...track }: NumberProps) {
  const { material, set } = useEdited();
  return (
    <WithMap role={map}>
      <SliderField
        {...{ ...SHARE_SLIDER, ...track, label, name }}
        value={material[of]}
        range={MATERIAL_RANGES[of]}
        onChange={(value) => set({ [of]: value })}
        action={useReset(of, name)}
      />
    </WithMap>
  );
}

export function ColorValue({
  of,
  label,
  name = label,
  map,
}: Bound<'baseColor' | 'specularColor' | 'sheenColor' | 'diffuseTransmissionColor' | 'subsurfaceColor'>) {
  const { material, set } = useEdited();
  return (
    <WithMap role={map}>
      <ColorField
        {...{ label, name }}
        linearRgb={material[of]}
        onChange={(color) => set({ [of]: color })}
        action={useReset(of, name)}
      />
    </WithMap>
  );
}

export function SwitchValue({ of, label, note }: Bound<'solid' | 'doubleSided' | 'unlit' | 'hair'> & { note: string }) {
  const { material, set } = useEdited();
  return (
    <SwitchField
      {...{ label, note }}
      isOn={material[of]}
      onChange={(isOn) => set({ [of]: isOn })}
      action={useReset(of, label)}
    />
  );
}
