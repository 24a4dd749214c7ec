import type { Camera } from '../../../app/document/camera';
import type { Lamp } from '../../../app/document/lamps';
import { subtract } from '../../../app/document/vector-math';
import { useRenderState } from '../../store/render-store';
import { useTools } from '../../store/tool-store';
import { settingsChanged, useWindowState } from '../../store/window-store';

/** A key light, a rim light and a fill, and then round again: degrees from the camera, and shares of white. */
const PLACES = [
  { turn: 50, elevationDegrees: 40, share: 0.6 },
  { turn: -140, elevationDegrees: 35, share: 0.8 },
  { turn: -55, elevationDegrees: 15, share: 0.25 },
];

/** A lamp that makes a clear difference to the picture on screen. `count` lamps are there already. */
function newLamp(shape: Lamp['shape'], count: number, view: { camera: Camera; exposureStops: number }): Lamp {
  const { turn, elevationDegrees, share } = PLACES[count % PLACES.length];
  const [x, , z] = subtract(view.camera.position, view.camera.target);
  const azimuth = Math.round((Math.atan2(z, x) * 180) / Math.PI) + turn + 30 * Math.floor(count / PLACES.length);
  return {
    ...{ shape, azimuthDegrees: ((azimuth + 540) % 360) - 180, elevationDegrees },
    ...{ distance: 1.5, width: shape === 'point' || shape === 'spot' ? 0.08 : 0.6, height: 0.6, color: [1, 1, 1] },
    strength: Number((share * 2 ** -view.exposureStops).toPrecision(2)),
  };
}

/** It becomes the unfolded one. */
export function addLamp(shape: Lamp['shape']): void {
  const { frame } = useRenderState.getState();
  const { lamps } = useWindowState.getState().settings;
  if (!frame) return;
  settingsChanged({ lamps: [...lamps, newLamp(shape, lamps.length, frame)] });
  useTools.setState({ lamp: lamps.length });
}
