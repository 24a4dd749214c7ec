// Makes out/cli fit to be handed on as an npm package. scripts/npm-prepare.js calls it.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { NOTICES_FILE, thirdPartyNotices } from '../package/notices';
import { buildCli, buildNative, CLI } from '../setup/builds';

export default function pack(): void {
  buildNative();
  buildCli();
  writeFileSync(join(dirname(CLI), NOTICES_FILE), thirdPartyNotices());
}
