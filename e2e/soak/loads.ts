// `npm run soak:loads`: a day's loads in one run, after which nothing may have grown. It is no part of `npm test`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { writeBall, writeSky } from '../support/files';
import { expect, test } from '../support/fixtures';
import { Gauges } from './gauges';
import { trendsOf } from './growth';
import { LOADS, returnToStart, workOn } from './load-steps';

const COUNT = Number(process.env.TESSERA_SOAK_ROUNDS);
const LEAK = Boolean(process.env.TESSERA_SOAK_LEAK);
/** V8 goes on compiling warm functions for thousands of loads, and that code would hide a small leak in its heap. */
const NO_COMPILERS = '--no-sparkplug --no-maglev --no-turbofan';

const rounded = (value) => Number(value.toFixed(2));

test(`${COUNT} loads leave nothing behind`, async ({ launch, file }, { outputDir }) => {
  for (const folder of [outputDir, file('tmp'), file('models')]) mkdirSync(folder, { recursive: true });
  process.env.TMPDIR = file('tmp');
  const startFiles = [await writeBall(file('start.glb')), writeSky(file('start.hdr'), [0.5, 0.5, 0.5])];
  const args = [`--js-flags=--expose-gc ${NO_COMPILERS}`, await writeBall(file('first.glb')), startFiles[1]];
  const tessera = await launch({ args, size: [640, 400] });
  tessera.page.setDefaultTimeout(45_000);
  await tessera.converge({ samples: 1 });
  const gauges = await Gauges.attach(tessera, file, { leak: LEAK });
  await returnToStart(tessera, startFiles, 0);
  const readings = [{ loads: 0, figures: await gauges.read() }];
  const ledger = await gauges.ledger();

  for (let loads = 0; loads < COUNT;) {
    for (const [name, load] of Object.entries(LOADS)) {
      await test.step(`load ${++loads}: ${name}`, async () => {
        const isRunning = (await load(tessera, file(`models/${loads}`), loads)) === 'running';
        if (!isRunning) await workOn(tessera, gauges, loads);
      });
    }
    await returnToStart(tessera, startFiles, readings.length);
    readings.push({ loads, figures: await gauges.read() });
    writeFileSync(`${outputDir}/readings.json`, JSON.stringify(readings));
    await expect.poll(() => gauges.ledger(), { message: 'The ledger is not as it began' }).toEqual(ledger);
    await expect(tessera.notices).toHaveCount(0);
    const bytes = ledger.reduce((sum, { deviceBytes, hostBytes }) => sum + deviceBytes + hostBytes, 0);
    console.log(`${loads} loads: the ledger is back at ${bytes.toLocaleString('en')} bytes`);
  }

  const trends = trendsOf(readings);
  console.table(
    trends.map(({ owner, kind, first, last, rise, grows }) => ({
      ...{ owner, kind, 'when warm': rounded(first), 'at the end': rounded(last) },
      ...{ 'in 100 loads': rounded(rise), grows },
    })),
  );
  expect(tessera.errors).toEqual([]);
  expect(trends.filter(({ grows }) => grows).map(({ owner, kind }) => `${owner}: ${kind}`)).toEqual([]);
});
