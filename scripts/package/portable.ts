// Makes the portable archive from the unpacked app.
import { basename, dirname } from 'node:path';
import { run } from '../setup/commands';
import { installPackages } from '../setup/debian';
import { PORTABLE, PORTABLE_NAME, UNPACKED } from './config';

export function makePortable({ isQuick }: { isQuick: boolean }): void {
  installPackages(['pigz']);
  run('tar', [
    ...['--create', '--file', PORTABLE, `--use-compress-program=pigz -${isQuick ? 0 : 6}`],
    ...['--owner=0', '--group=0', '--mode=u=rwX,go=rX,a-s'],
    `--transform=s/^${basename(UNPACKED)}/${PORTABLE_NAME}/`,
    ...['--directory', dirname(UNPACKED), basename(UNPACKED)],
  ]);
}
