import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../setup/commands';
import type { Comparison, Picture } from './pictures';
import { sheetOf } from './sheet';

async function renderPanels(picture: Picture, cli: string, scratch: string): Promise<Buffer> {
  const { size, flags, panels = [''], behind } = picture;
  const [scene, volume, out] = ['scene.glb', 'volume.vdb', 'panel.png'].map((name) => join(scratch, name));
  writeFileSync(scene, await picture.scene());
  if (picture.volume) writeFileSync(volume, picture.volume());
  const files = [scene, ...(picture.volume ? ['--add', volume] : []), '--out', out];
  const rendered = panels.map((own) => {
    const settings = `--camera 0 --size ${size.join('x')} ${flags} ${own}`.trim().split(' ');
    run(process.execPath, [cli, 'render', ...files, ...settings]);
    return readFileSync(out);
  });
  return sheetOf(rendered, size, behind);
}

function renderComparison({ effect, size, samples }: Comparison, cli: string, scratch: string): Promise<Buffer> {
  const settings = ['--size', size.join('x'), '--spp', `${samples}`, '--pictures', scratch];
  run(process.execPath, [cli, 'bench', 'effects-cycles', effect, ...settings]);
  const panels = ['tessera', 'cycles'].map((renderer) => readFileSync(join(scratch, `${effect}-${renderer}.png`)));
  return sheetOf(panels, size);
}

/** A WebP, rendered by the command line at `cli`. */
export function renderPicture(picture: Picture | Comparison, cli: string, scratch: string): Promise<Buffer> {
  return 'effect' in picture ? renderComparison(picture, cli, scratch) : renderPanels(picture, cli, scratch);
}
