import { flutedBottle } from '../showcase/vessels';
import { ball, Stage } from './stage';

/** A row of bottles that runs away from the camera. */
export function lamps(): Promise<Uint8Array> {
  const stage = new Stage();
  stage.addSweep({ color: '#b8b4ae', roughness: 0.4 });
  const bottle = flutedBottle(0.16, '#e6dfd0', '#efeae0');
  for (let place = -1; place <= 2; place++) {
    const [x, z] = [0.125 * place, 0.22 - 0.2 * place];
    stage.add(`Bottle ${place + 2}`, bottle, { roughness: 0.2 }, [x, 0, z]);
    stage.add(`Bead ${place + 2}`, ball(0.014), { metal: true, color: '#f3cd8b', roughness: 0.1 }, [
      x + 0.06,
      0,
      z + 0.05,
    ]);
  }
  stage.addLamp('Key', {
    color: '#ffc48a',
    intensity: 2.6,
    at: [-0.6, 0.45, 0.55],
    cone: { to: [0, 0.03, 0.22], degrees: 60 },
  });
  stage.addLamp('Rim', { color: '#5a9cff', intensity: 0.7, at: [0.6, 0.3, -0.05] });
  return stage.shoot([0, 0.24, 1.3], [0.015, 0.06, 0.22], 15);
}
