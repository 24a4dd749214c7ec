// npm run assets: makes the bundled assets again.
import { writeFile } from 'node:fs/promises';
import { makeIcon } from '../assets/icon';
import { makeShowcase } from '../assets/showcase';
import { makeStudio } from '../assets/studio';

export default async function assets(): Promise<void> {
  await writeFile('assets/showcase.glb', await makeShowcase());
  await writeFile('assets/studio.hdr', makeStudio());
  await writeFile('assets/icon.png', await makeIcon());
}
