// npm run format: rewrites every file in the project's style.
import { run } from '../setup/commands';
import { installPackages } from '../setup/debian';
import { nativeSources } from '../setup/native-sources';

export default function format(): void {
  installPackages(['clang-format']);
  run('prettier', ['--write', '--log-level=warn', '.']);
  run('clang-format', ['-i', ...nativeSources()]);
}
