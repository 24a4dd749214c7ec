// npm run soak:loads [-- LOADS [leak]]: opens that many files in one window, and checks that nothing grows.
// With `leak`, the engine leaks on purpose, which the run must find.
import { SetupError } from '../setup/commands';
import { runSoak } from './soak';

export default function soakLoads([loads = '500', ...rest]: string[]): void {
  if (!/^[1-9]\d*$/.test(loads) || Number(loads) < 20 || !['', 'leak'].includes(rest.join(' ')))
    throw new SetupError('Usage: npm run soak:loads [-- LOADS [leak]], with 20 loads or more');
  process.env.TESSERA_SOAK_LEAK = rest.join('');
  runSoak('loads', loads);
}
