import { expect, onTestFinished, test } from 'vitest';
import { importJson } from '../import/testing/import-json';
import { filmOf, runSteps, tracePass, withFilmAside } from './film-passes';
import { loadAddon } from './load-addon';
import { SceneSync } from './scene-sync';

const camera = { position: [1, 1, 4], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 40 };
const VIEW = { camera, width: 24, height: 16, bounces: 2, seed: 3, reference: false, output: 'beauty' };
const REQUEST = { samples: 2, budgetMs: 8 };

test('the film comes back bit for bit, whether the work ends or is stopped at any step', async () => {
  const tracer = new (loadAddon('build/native').Tracer)({ device: 'cpu' });
  onTestFinished(() => tracer.close());
  await new SceneSync(tracer).show(await importJson(() => ({})), { map: null, color: [2, 2, 2] });
  const view = { ...VIEW, background: 'environment' };
  await runSteps(tracePass(tracer, view, 'beauty', { ...REQUEST, samples: 5 }));
  const straight = filmOf(tracer, view);

  for (const steps of [1, 2, 3, 100]) {
    await runSteps(tracePass(tracer, view, 'beauty', REQUEST));
    const work = withFilmAside(tracer, view, tracePass(tracer, view, 'basecolor', REQUEST));
    for (let step = 0; step < steps; step++) work.next();
    work.return();
    while (!tracer.launch({ budgetMs: 8, sampleLimit: 5 }).done);
    expect(filmOf(tracer, view)).toEqual(straight);
  }
});
