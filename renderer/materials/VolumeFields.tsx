import { ANISOTROPY_SLIDER, decimalsFor, geometricStops } from '../panels/look/sliders';
import { useEdited } from './editing';
import { ColorValue, NumberValue } from './fields';

const DENSITIES = geometricStops(0.01, 100, 121);
const GLOWS = [0, ...geometricStops(0.1, 1000, 121)];
const KELVINS = geometricStops(800, 12_000, 121);

export function VolumeFields() {
  const { material, use } = useEdited();
  return (
    <>
      <NumberValue
        of="density"
        label="Density"
        decimals={Math.max(decimalsFor(material.density), 3)}
        slider={DENSITIES}
      />
      <ColorValue of="baseColor" label="Colour" name="Volume colour" />
      <NumberValue of="scatterAnisotropy" label="Anisotropy" name="Volume anisotropy" {...ANISOTROPY_SLIDER} />
      {use.hasHeat && (
        <>
          <NumberValue of="glow" label="Glow" slider={GLOWS} />
          <NumberValue of="temperature" label="Hottest, K" name="Temperature" decimals={0} slider={KELVINS} />
        </>
      )}
    </>
  );
}
