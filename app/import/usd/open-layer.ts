import { readRange, subRange } from '../files/file-range';
import type { SideFiles } from '../files/side-files';
import type { OpenFile } from '../import-context';
import { checkLimit } from '../limits';
import { readCrate } from './crate/read-crate';
import type { Layer } from './layer';
import { readText } from './text/read-text';

const HEAD_BYTES = 1024;
const MOST_PACKAGES = 8;
/** Editors add a byte-order mark, and people empty lines. */
const TEXT_START = /^(\xef\xbb\xbf)?\s*(?=#usda\s)/;
const PACKAGED_PATH = /^(.+?\.usdz)\[(.+)\]$/i;

/** The first layer of a .usdz stands for the whole package. */
async function packageRoot(file: OpenFile, sideFiles: SideFiles): Promise<OpenFile> {
  const members = await sideFiles.openArchive(file);
  const root = members.find((member) => /\.usd[acz]?$/i.test(member));
  if (!root) throw new Error('it is an archive with no USD layer in it');
  return sideFiles.open(root, file.path);
}

const headOf = ({ range }: OpenFile): string => readRange(subRange(range, 0, HEAD_BYTES)).toString('latin1');

/** Reads a text layer, a crate file or a package, as its content shows it to be. */
export async function openLayer(opened: OpenFile, sideFiles: SideFiles): Promise<Layer> {
  let file = opened;
  for (let depth = 1; headOf(file).startsWith('PK'); depth++) {
    checkLimit(depth, MOST_PACKAGES, 'packages inside one another');
    file = await packageRoot(file, sideFiles);
  }
  const { path, range } = file;
  const head = headOf(file);
  if (head.startsWith('PXR-USDC')) return { path, ...readCrate(range) };
  const start = TEXT_START.exec(head);
  if (start) return { path, ...readText(subRange(range, start[0].length)) };
  if (/^(\xff\xfe|\xfe\xff)/.test(head)) throw new Error('it is UTF-16 text, and USD must be saved as UTF-8');
  if (/\.mtlx$/i.test(path)) throw new Error('MaterialX documents are not read');
  throw new Error('it is not USD: it starts with neither "#usda" nor "PXR-USDC"');
}

/** Turns an asset path such as "chair.usdz[wood.png]" into one that the side files can follow. Others stay as they are. */
export async function locateAsset(
  reference: string,
  from: string,
  sideFiles: SideFiles,
): Promise<{ reference: string; from: string }> {
  const [, outer, inner] = PACKAGED_PATH.exec(reference) ?? [];
  const archive = outer ? await sideFiles.openOrReport(outer, from) : null;
  if (!archive) return { reference, from };
  await sideFiles.openArchive(archive);
  return locateAsset(inner, `${archive.path}/.`, sideFiles);
}
