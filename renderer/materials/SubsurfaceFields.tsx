import { SUBSURFACE_RADIUS_RANGE, SUBSURFACE_SCALE_RANGE, withLongestRadius } from '../../app/document/subsurface';
import type { Vec3 } from '../../app/document/vector';
import { ANISOTROPY_SLIDER, decimalsFor, geometricStops } from '../panels/look/sliders';
import { useCameraState } from '../store/camera-store';
import { SliderField } from '../widgets/SliderField';
import { useEdited } from './editing';
import { ColorValue, NumberValue, useReset } from './fields';
import { WithMap } from './MapSlot';

const CHANNELS = ['Red', 'Green', 'Blue'];
/** Of the object's size. */
const SHARES = geometricStops(1e-4, 1, 121);

/** In millimetres, and all three at once as a share of the object, since a model may come at any scale. */
function Radii() {
  const { material, use, set } = useEdited();
  const sceneSize = useCameraState((state) => state.sceneSize);
  const sizeMetres = use.sizeMetres || sceneSize;
  const radii = material.subsurfaceRadius;
  const setRadius = (channel: number, metres: number) =>
    set({ subsurfaceRadius: radii.with(channel, Math.min(metres, SUBSURFACE_RADIUS_RANGE.max)) as Vec3 });
  return (
    <>
      <WithMap>
        <SliderField
          label="Scale, %"
          name="Subsurface scale"
          value={(100 * Math.max(...radii)) / sizeMetres}
          decimals={3}
          range={{ min: 100 * SUBSURFACE_SCALE_RANGE.min, max: 100 * SUBSURFACE_SCALE_RANGE.max }}
          slider={SHARES.map((share) => 100 * share)}
          onChange={(percent) => set({ subsurfaceRadius: withLongestRadius(radii, (percent / 100) * sizeMetres) })}
          action={useReset('subsurfaceRadius', 'the radii')}
        />
      </WithMap>
      {CHANNELS.map((channel, at) => (
        <WithMap key={channel}>
          <SliderField
            label={`${channel}, mm`}
            name={`${channel} radius`}
            value={1000 * radii[at]}
            decimals={Math.max(decimalsFor(sizeMetres), 2)}
            range={{ min: 0, max: 1000 * SUBSURFACE_RADIUS_RANGE.max }}
            slider={SHARES.map((share) => 1000 * share * sizeMetres)}
            onChange={(millimetres) => setRadius(at, millimetres / 1000)}
          />
        </WithMap>
      ))}
    </>
  );
}

export function SubsurfaceFields() {
  return (
    <>
      <NumberValue of="subsurface" label="Amount" name="Subsurface amount" />
      <ColorValue of="subsurfaceColor" label="Colour" name="Subsurface colour" />
      <Radii />
      <NumberValue of="scatterAnisotropy" label="Anisotropy" name="Subsurface anisotropy" {...ANISOTROPY_SLIDER} />
      <p className="note">How far each colour goes inside. Scale sets all three, by the object’s size.</p>
    </>
  );
}
