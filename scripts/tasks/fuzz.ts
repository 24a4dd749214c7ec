// npm run fuzz [-- ROUNDS [SEED [READER]]]: runs the parsers' fuzz tests for longer than `npm test` does.
import { randomInt } from 'node:crypto';
import { announce, run, SetupError } from '../setup/commands';

export default function fuzz([rounds = '10000', seed = String(randomInt(2 ** 31)), reader = '']: string[]): void {
  if (!/^\d+ \d+$/.test(`${rounds} ${seed}`)) throw new SetupError('Usage: npm run fuzz [-- ROUNDS [SEED [READER]]]');
  announce(`Damaging each sample ${rounds} times, with seed ${seed}`);
  Object.assign(process.env, { TESSERA_FUZZ_ROUNDS: rounds, TESSERA_FUZZ_SEED: seed });
  run('vitest', ['run', '--testTimeout=0', `${reader}/fuzz.test`]);
}
