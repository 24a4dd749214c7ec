// Gets Open Image Denoise from conda-forge, and keeps only what tessera-denoise needs.
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOOL_CACHE } from './cache';
import { announce, run, SetupError } from './commands';
import { CONDA_FORGE, micromamba, requireMicromamba } from './conda';
import { runIfStale } from './stamps';

const VERSION = '2.5.1';
const ROOT = join(TOOL_CACHE, `openimagedenoise-${VERSION}`);
/** By the names under which they are loaded. */
const LIBRARIES = [
  'libOpenImageDenoise.so.2',
  `libOpenImageDenoise_core.so.${VERSION}`,
  `libOpenImageDenoise_device_cpu.so.${VERSION}`,
  'libtbb.so.12',
  'libstdc++.so.6',
  'libgcc_s.so.1',
];

const NOTICES_PREFACE = `This folder holds Intel Open Image Denoise ${VERSION} and oneTBB, under the Apache License 2.0, and GCC's
libstdc++ and libgcc_s, under the GNU General Public License 3 (gnu.org/licenses/gpl-3.0) with the GCC Runtime Library
Exception. They are conda-forge's builds, whose recipes name their sources; GCC's is at gcc.gnu.org.`;

function notices(prefix: string): string {
  const documents = join(prefix, 'share/doc/OpenImageDenoise');
  const licences = readdirSync(documents).filter((name) => name.endsWith('.txt'));
  const files = [
    ...licences.map((name) => join(documents, name)),
    join(prefix, 'share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION'),
  ];
  return [NOTICES_PREFACE, ...files.map((file) => readFileSync(file, 'utf8'))].join(`\n\n${'='.repeat(100)}\n`);
}

function install(): void {
  requireMicromamba('get Open Image Denoise from conda-forge');
  announce(`Getting Open Image Denoise ${VERSION} from conda-forge`);
  rmSync(ROOT, { recursive: true, force: true });
  const [scratch, runtime] = [join(ROOT, 'conda'), join(ROOT, 'runtime')];
  const prefix = join(scratch, 'library');
  micromamba(scratch, [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    ...CONDA_FORGE,
    `openimagedenoise=${VERSION}`,
  ]);
  cpSync(join(prefix, 'include/OpenImageDenoise'), join(ROOT, 'include/OpenImageDenoise'), { recursive: true });
  mkdirSync(runtime);
  for (const name of LIBRARIES) copyFileSync(join(prefix, 'lib', name), join(runtime, name));
  // Nine tenths of it are for a debugger.
  run('strip', ['--strip-debug', join(runtime, 'libstdc++.so.6')]);
  writeFileSync(join(runtime, 'NOTICES.txt'), notices(prefix));
  rmSync(scratch, { recursive: true });
}

/** Returns the folder that holds `include` and `runtime`, or null for a build with no denoiser. */
export function provideDenoiser(): string | null {
  const wish = process.env.TESSERA_DENOISER;
  if (wish === 'OFF') return null;
  try {
    runIfStale({ stamp: join(ROOT, 'installed'), inputs: [], outputs: [join(ROOT, 'runtime')] }, install);
    return ROOT;
  } catch (error) {
    if (wish === 'ON' || !(error instanceof SetupError)) throw error;
    announce(`This build has no denoiser: ${error.message}`);
    return null;
  }
}
