// Builds the small USD stages that tests import.
import { readFileSync } from 'node:fs';
import { importScene } from '..';
import type { ReadChoices } from '../../document/model';
import type { Scene } from '../../document/scene';
import { scratchFolder } from './tiny-files';

export type Files = Record<string, string | Uint8Array>;

/** A layer in metres, so that scene space is the file's. */
export const layer = (body: string, metadata = ''): string =>
  `#usda 1.0\n(\nmetersPerUnit = 1\n${metadata}\n)\n${body}\n`;

/** Two unit squares side by side in the XY plane. */
export const TWO_QUADS = `
  int[] faceVertexCounts = [4, 4]
  int[] faceVertexIndices = [0, 1, 4, 3, 1, 2, 5, 4]
  point3f[] points = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (2, 1, 0)]
  uniform token subdivisionScheme = "none"
`;

export const fixture = (name: string): Buffer => readFileSync(new URL(`../usd/fixtures/${name}`, import.meta.url));

/** Imports the first of the files. They get a folder of their own, since missing images are sought beside it too. */
export function importFiles(files: Files, choices: ReadChoices = {}): Promise<Scene> {
  const { write, cacheDirectory } = scratchFolder();
  const [first] = Object.entries(files).map(([name, content]) => write(`model/${name}`, content));
  return importScene(first, { cacheDirectory, ...choices });
}

export const importStage = (body: string, others: Files = {}, choices: ReadChoices = {}): Promise<Scene> =>
  importFiles({ 'stage.usda': layer(body), ...others }, choices);

/** The least x, y and z and then the greatest, to five places. */
export const boundsOf = ({ fileBounds: { min, max } }: Scene): number[] =>
  [...min, ...max].map((value) => Math.round(value * 1e5) / 1e5 + 0);

export const idsOf = ({ instances }: Scene): string[] => instances.map(({ id }) => id).sort();
