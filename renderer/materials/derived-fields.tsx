// Values that an artist sets in other terms than the material holds them.
import { useState } from 'react';
import { NO_MAPPING, type Mapping } from '../../app/document/edits/edits';
import { toDegrees, toRadians } from '../../app/document/rotation';
import type { Vec3 } from '../../app/document/vector';
import { scale } from '../../app/document/vector-math';
import { decimalsFor, geometricStops, TURN_SLIDER } from '../panels/look/sliders';
import { useCameraState } from '../store/camera-store';
import { edit } from '../store/scene-store';
import { ColorField } from '../widgets/ColorField';
import { SegmentsField } from '../widgets/SegmentsField';
import { SliderField } from '../widgets/SliderField';
import { useEdited } from './editing';
import { useReset } from './fields';
import { WithMap } from './MapSlot';

const EMISSION_STRENGTHS = [0, ...geometricStops(0.05, 500, 81)];
/** Keeps the absorption of a pure colour finite. */
const DARKEST_TINT = 1e-4;

export function Emission() {
  const { material, set } = useEdited();
  const strength = Math.max(...material.emission);
  const color = material.emission.map((value) => (strength > 0 ? value / strength : 1)) as Vec3;
  const tinted = (picked: Vec3) => scale(picked, Math.max(...picked) && (strength || 1) / Math.max(...picked));
  return (
    <>
      <WithMap role="emissive">
        <ColorField
          label="Colour"
          name="Emission colour"
          linearRgb={color}
          onChange={(picked) => set({ emission: tinted(picked) })}
        />
      </WithMap>
      <WithMap>
        <SliderField
          label="Strength"
          name="Emission strength"
          value={strength}
          decimals={2}
          range={{ min: 0, max: 1e12 }}
          slider={EMISSION_STRENGTHS}
          onChange={(next) => set({ emission: scale(color, next) })}
          action={useReset('emission', 'Emission')}
        />
      </WithMap>
    </>
  );
}

/** The colour that white light has after some way through the solid. */
export function Absorption() {
  const { material, set } = useEdited();
  const sceneSize = useCameraState((state) => state.sceneSize);
  const [depth, setDepth] = useState(() =>
    Number(
      (Math.max(...material.absorption) > 0 ? 2 / Math.max(...material.absorption) : sceneSize / 10).toPrecision(2),
    ),
  );
  const absorbing = (tint: Vec3, metres: number) =>
    set({ absorption: tint.map((share) => 0 - Math.log(Math.max(share, DARKEST_TINT)) / metres) as Vec3 });
  const tint = material.absorption.map((rate) => Math.exp(-rate * depth)) as Vec3;
  function changeDepth(metres: number): void {
    setDepth(metres);
    absorbing(tint, metres);
  }
  return (
    <>
      <WithMap>
        <ColorField
          label="Tint"
          name="Tint of the solid"
          linearRgb={tint}
          onChange={(picked) => absorbing(picked, depth)}
          action={useReset('absorption', 'the tint')}
        />
      </WithMap>
      <WithMap>
        <SliderField
          label="At depth, m"
          name="Depth of the tint"
          value={depth}
          decimals={decimalsFor(sceneSize / 100)}
          range={{ min: 1e-9, max: 1e12 }}
          slider={geometricStops(sceneSize / 1000, sceneSize, 61)}
          onChange={changeDepth}
        />
      </WithMap>
    </>
  );
}

export function FilmThickness() {
  const { material, set } = useEdited();
  const [thinnest, thickest] = material.iridescenceThickness;
  const track = { decimals: 0, range: { min: 0, max: 1e6 }, slider: { min: 0, max: 1200, step: 5 } };
  return (
    <>
      <WithMap role="iridescenceThickness">
        <SliderField
          label="Film, nm"
          name="Film thickness"
          value={thickest}
          {...track}
          onChange={(next) => set({ iridescenceThickness: [thinnest, next] })}
          action={useReset('iridescenceThickness', 'Film thickness')}
        />
      </WithMap>
      {material.textures.iridescenceThickness && (
        <WithMap>
          <SliderField
            label="At black, nm"
            name="Least film thickness"
            value={thinnest}
            {...track}
            onChange={(next) => set({ iridescenceThickness: [next, thickest] })}
          />
        </WithMap>
      )}
    </>
  );
}

export function AnisotropyAngle() {
  const { material, set } = useEdited();
  return (
    <WithMap>
      <SliderField
        label="Angle, °"
        name="Anisotropy angle"
        value={toDegrees(material.anisotropyRotation)}
        {...TURN_SLIDER}
        range={{ min: -359, max: 359 }}
        onChange={(degrees) => set({ anisotropyRotation: toRadians(degrees) })}
        action={useReset('anisotropyRotation', 'Anisotropy angle')}
      />
    </WithMap>
  );
}

export function MappingFields() {
  const { material, own, id } = useEdited();
  const sceneSize = useCameraState((state) => state.sceneSize);
  const mapping = { ...NO_MAPPING, ...own.mapping, triplanar: material.triplanar ?? false };
  const change = (part: Partial<Mapping>) => edit({ type: 'set-mapping', id, mapping: part });
  const unit = mapping.triplanar ? 4 / sceneSize : 1;
  const field = (of: Exclude<keyof Mapping, 'triplanar'>) => ({
    value: mapping[of],
    onChange: (value: number) => change({ [of]: value }),
  });
  const offset = { decimals: 2, range: { min: -1000, max: 1000 }, slider: { min: -1, max: 1, step: 0.01 } };
  const project = (triplanar: boolean) =>
    change({
      triplanar,
      tiling: triplanar ? Math.min(Math.max(Number((4 / sceneSize).toPrecision(2)), 1e-6), 1e6) : 1,
    });
  return (
    <>
      <SegmentsField
        label="Maps follow"
        options={{ uv: 'UVs', triplanar: 'Triplanar' }}
        value={mapping.triplanar ? 'triplanar' : 'uv'}
        onChange={(way) => project(way === 'triplanar')}
      />
      <SliderField
        label={mapping.triplanar ? 'Tiles a metre' : 'Tiling'}
        {...field('tiling')}
        decimals={decimalsFor(unit)}
        range={{ min: 1e-6, max: 1e6 }}
        slider={geometricStops(unit / 16, unit * 64, 101)}
      />
      <SliderField
        label="Rotation, °"
        name="Map rotation"
        {...field('rotationDegrees')}
        {...TURN_SLIDER}
        range={{ min: -360, max: 360 }}
      />
      <SliderField label="Offset U" {...field('offsetU')} {...offset} />
      <SliderField label="Offset V" {...field('offsetV')} {...offset} />
    </>
  );
}
