// npm run gpu-check [-- SCENE [ENVIRONMENT]]: builds a folder that checks the tracer on any Linux machine with a GPU.
import { copyFileSync, cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { PICTURES } from '../assets/gallery/pictures';
import { stillLife } from '../assets/gallery/still-life';
import { buildCli, buildNative, CLI, NATIVE_BUILD } from '../setup/builds';
import { announce, SetupError } from '../setup/commands';

const FOLDER = 'dist/gpu-check';

const RUN = `#!/bin/sh
# ./run [RESULTS_FOLDER] [CHECK ...]
here=$(dirname "$0")
exec "$here/node" "$here/check.mjs" "$@"
`;

/** pngjs calls `require`, which an ES module lacks. */
const REQUIRE = "const require = (await import('node:module')).createRequire(import.meta.url);";

export default async function gpuCheck(args: string[]): Promise<void> {
  const given = args.map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  const [scene = 'assets/showcase.glb', environment = 'assets/studio.hdr'] = given;
  if (given.length > 2 || !given.every(existsSync)) {
    throw new SetupError('Usage: npm run gpu-check [-- SCENE.glb [ENVIRONMENT.hdr]]. The scene needs a camera.');
  }
  process.env.TESSERA_CUDA = 'ON';
  buildNative({ tests: true });
  buildCli();

  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(join(FOLDER, 'inputs'), { recursive: true });
  cpSync(dirname(CLI), join(FOLDER, 'cli'), { recursive: true });
  copyFileSync(process.execPath, join(FOLDER, 'node'));
  copyFileSync(join(NATIVE_BUILD, 'tessera-tests'), join(FOLDER, 'tessera-tests'));
  for (const file of [scene, environment]) copyFileSync(file, join(FOLDER, 'inputs', basename(file)));
  writeFileSync(
    join(FOLDER, 'inputs.json'),
    JSON.stringify({ scene: basename(scene), environment: basename(environment) }),
  );
  writeFileSync(join(FOLDER, 'still-life.glb'), await stillLife());
  mkdirSync(join(FOLDER, 'gallery'));
  for (const [name, picture] of Object.entries(PICTURES))
    writeFileSync(join(FOLDER, `gallery/${name}.glb`), await picture.scene());
  writeFileSync(join(FOLDER, 'run'), RUN, { mode: 0o755 });
  const outfile = join(FOLDER, 'check.mjs');
  buildSync({
    entryPoints: ['scripts/gpu-check/check.ts'],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: REQUIRE },
  });
  announce(`Copy ${FOLDER} to a machine with a GPU, and start its "run"`);
}
