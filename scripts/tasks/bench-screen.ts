// npm run bench:screen [-- FILE...]: the time from a move of the mouse until the packaged app's new frame is on screen.
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { usePackages } from '../package/use-packages';

/** Xvfb keeps its screen in a file here, where the benchmark watches it. */
const FOLDER = 'build/screen';

export default function benchScreen(files: string[]): void {
  mkdirSync(FOLDER, { recursive: true });
  process.env.TESSERA_SCREEN = FOLDER;
  process.env.TESSERA_FILES = JSON.stringify(files.map((path) => resolve(process.env.INIT_CWD ?? '.', path)));
  usePackages('screen', [], `-screen 0 2800x1400x24 -fbdir ${FOLDER}`);
}
