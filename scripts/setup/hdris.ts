// The bundled HDRIs come from a package, which holds each as a data URL in a script.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { BUNDLED_LIGHTS } from '../../app/document/bundled-lights';

export const HDRI_PACKAGE = '@pmndrs/assets';
const FOLDER = 'assets/hdri';

export function provideHdris(): void {
  for (const name of BUNDLED_LIGHTS.filter((name) => !existsSync(`${FOLDER}/${name}.exr`))) {
    const script = readFileSync(`node_modules/${HDRI_PACKAGE}/hdri/${name}.exr.js`, 'utf8');
    mkdirSync(FOLDER, { recursive: true });
    copyFileSync(`node_modules/${HDRI_PACKAGE}/LICENSE`, `${FOLDER}/LICENSE`);
    writeFileSync(`${FOLDER}/${name}.exr`, /base64,([^'"]+)/.exec(script)![1], 'base64');
  }
}
