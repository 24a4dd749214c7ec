// The files by which a Linux desktop knows Tessera: freedesktop.org's Desktop Entry and Shared MIME-info formats.
import manifest from '../../package.json';
import { CONFIG, type FileAssociation } from './config';

/** `program` is the path of the window's program. */
export function desktopEntry(program: string): string {
  const { productName, linux, fileAssociations } = CONFIG;
  return `[Desktop Entry]
Type=Application
Name=${productName}
GenericName=3D Scene Previewer
Comment=${manifest.description}
Exec=${program} %U
Icon=${linux.executableName}
Terminal=false
Categories=${linux.category};
MimeType=${fileAssociations.map(({ mimeType }) => `${mimeType};`).join('')}
StartupWMClass=${linux.executableName}
`;
}

function mimeType({ ext, description, mimeType }: FileAssociation): string {
  const globs = [ext].flat().map((extension) => `    <glob pattern="*.${extension}"/>\n`);
  return `  <mime-type type="${mimeType}">\n    <comment>${description}</comment>\n${globs.join('')}  </mime-type>\n`;
}

/** A type that the system knows already is merged with ours. */
export function mimePackage(): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
${CONFIG.fileAssociations.map(mimeType).join('')}</mime-info>
`;
}
