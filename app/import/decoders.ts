// These packages read a .wasm file from their own folder, so they are required at run time and never bundled.
// Each is loaded when a file first needs it.
import { Module, createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type * as Draco from 'draco3d';
import type * as MikkTSpace from 'mikktspace';
import type Sharp from 'sharp';
import { ImporterFault, reasonOf } from './import-error';
import { once } from './once';

const load = createRequire(import.meta.url);

function decoder<T>(name: string, start: () => T): () => T {
  return once(() => {
    try {
      return start();
    } catch (cause) {
      throw new ImporterFault(`Tessera's copy of ${name} does not load (${reasonOf(cause).split('\n')[0]})`, { cause });
    }
  });
}

/** The full build, since that for glTF decodes no point clouds. */
export const loadDraco = decoder('Draco', () => (load('draco3d') as typeof Draco).createDecoderModule());

/** The part of laz-perf's WebAssembly module that is used. Its own types need Emscripten's. */
export interface LazPerf {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  ChunkDecoder: new () => {
    open(pointFormat: number, recordBytes: number, chunkAddress: number): void;
    getPoint(recordAddress: number): void;
    delete(): void;
  };
}

/** Gives what makes a new instance. */
export const loadLazPerf = decoder(
  'laz-perf',
  () => (load('laz-perf') as { createLazPerf: (settings: { printErr: () => void }) => Promise<LazPerf> }).createLazPerf,
);

export const loadMikkTSpace = decoder('MikkTSpace', () => load('mikktspace') as typeof MikkTSpace);

/**
 * sharp prefers its native build, whose GLib clashes with Electron's, and has no switch for that. So the module that
 * would choose is answered from the require cache, with the WebAssembly build.
 */
export const loadSharp = decoder('sharp', () => {
  const chooser = new Module(join(dirname(load.resolve('sharp')), 'sharp.cjs'));
  chooser.exports = load('@img/sharp-wasm32/sharp.node') as unknown;
  chooser.loaded = true;
  load.cache[chooser.id] = chooser;
  const sharp = load('sharp') as typeof Sharp;
  sharp.cache(false);
  return sharp;
});
