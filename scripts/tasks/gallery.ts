// npm run gallery [-- NAME ...]: renders the pictures of docs/gallery.md again, with the command line.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMPARISONS, PICTURES } from '../assets/gallery/pictures';
import { renderPicture } from '../assets/gallery/render-picture';
import { buildCli, buildNative, CLI } from '../setup/builds';
import { announce, SetupError } from '../setup/commands';

export default async function gallery(names: string[]): Promise<void> {
  const pictures = { ...PICTURES, ...COMPARISONS };
  const all = Object.keys(pictures);
  if (!names.every((name) => all.includes(name))) {
    throw new SetupError(`Usage: npm run gallery [-- NAME ...]. The pictures: ${all.join(' ')}`);
  }
  buildNative();
  buildCli();
  const scratch = mkdtempSync(join(tmpdir(), 'tessera-gallery-'));
  try {
    for (const name of names.length > 0 ? names : all) {
      announce(`Rendering ${name}`);
      writeFileSync(`docs/images/gallery/${name}.webp`, await renderPicture(pictures[name], CLI, scratch));
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
