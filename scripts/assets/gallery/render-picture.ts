import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { run } from '../../setup/commands';
import { PICTURE_WIDTH, type Picture } from './pictures';

/** Renders each panel with the command line at `cli`, and sets them side by side in a WebP. */
export async function renderPicture(picture: Picture, cli: string, scratch: string): Promise<Buffer> {
  const {
    size: [width, height],
    flags,
    panels = [''],
    behind = '#0000',
  } = picture;
  const [scene, out] = [join(scratch, 'scene.glb'), join(scratch, 'panel.png')];
  writeFileSync(scene, await picture.scene());
  const across = PICTURE_WIDTH / width;
  const rendered = panels.map((own, index) => {
    const settings = `--camera 0 --size ${width}x${height} ${flags} ${own}`.trim().split(' ');
    run(process.execPath, [cli, 'render', scene, '--out', out, ...settings]);
    return { input: readFileSync(out), left: width * (index % across), top: height * Math.floor(index / across) };
  });
  const sheet = { width: PICTURE_WIDTH, height: height * Math.ceil(panels.length / across), channels: 4 } as const;
  return sharp({ create: { ...sheet, background: behind } })
    .composite(rendered)
    .webp({ quality: 90, smartSubsample: true })
    .toBuffer();
}
