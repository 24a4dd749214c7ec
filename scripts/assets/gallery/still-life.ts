import { addBubble, addDrink, addGem } from './glassware';
import { addLacquer, addLantern, addVelvet } from './layers';
import { Stage } from './stage';

/** Glass, layers and lamps together, with no floor: it is meant for the ground. */
export async function stillLife(): Promise<Uint8Array> {
  const stage = new Stage();
  addLantern(stage, 0, -0.2);
  addVelvet(stage, -0.16, 0);
  addDrink(stage, 0.16, -0.08);
  await addLacquer(stage, -0.01, 0.14);
  addGem(stage, 0.15, 0.12);
  await addBubble(stage, -0.16, -0.26);
  stage.addLamp('Spot', {
    color: '#fff0dc',
    intensity: 0.8,
    at: [-0.5, 0.7, 0.4],
    cone: { to: [0, 0, 0], degrees: 50 },
  });
  return stage.shoot([0, 0.8, 1.3], [0, 0.04, 0], 19);
}
