import { MATERIAL_RANGES } from '../../app/document/material';
import { toDegrees, toRadians } from '../../app/document/rotation';
import { INDEX_SLIDER } from '../panels/look/sliders';
import { SliderField } from '../widgets/SliderField';
import { useEdited } from './editing';
import { ColorValue, NumberValue, SwitchValue, useReset } from './fields';
import { WithMap } from './MapSlot';

const MOST_TILT = Math.floor(toDegrees(MATERIAL_RANGES.cuticleTilt.max));
const TILTS = { min: -MOST_TILT, max: MOST_TILT };

function Tilt() {
  const { material, set } = useEdited();
  return (
    <WithMap>
      <SliderField
        label="Tilt, °"
        name="Cuticle tilt"
        value={toDegrees(material.cuticleTilt)}
        decimals={1}
        range={TILTS}
        slider={{ ...TILTS, step: 0.1 }}
        onChange={(degrees) => set({ cuticleTilt: toRadians(degrees) })}
        action={useReset('cuticleTilt', 'Cuticle tilt')}
      />
    </WithMap>
  );
}

export function HairFields() {
  const { hair } = useEdited().material;
  return (
    <>
      <SwitchValue of="hair" label="Hair" note={hair ? 'Light goes through' : 'Plain round tubes'} />
      {hair && (
        <>
          <NumberValue of="melanin" label="Melanin" />
          <NumberValue of="melaninRedness" label="Redness" />
          <ColorValue of="baseColor" label="Dye" name="Dye colour" map="baseColor" />
          <NumberValue of="roughness" label="Roughness" name="Hair roughness" map="roughness" />
          <NumberValue of="radialRoughness" label="Radial" name="Radial roughness" />
          <Tilt />
          <NumberValue of="ior" label="IOR" name="Hair index" {...INDEX_SLIDER} />
        </>
      )}
    </>
  );
}
