// What the Linux packages take from electron-builder.yml.
import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import manifest from '../../package.json' with { type: 'json' };

export interface FileAssociation {
  ext: string | string[];
  description: string;
  mimeType: string;
}

interface BuilderConfig {
  productName: string;
  directories: { output: string };
  fileAssociations: FileAssociation[];
  linux: { executableName: string; icon: string; category: string; maintainer: string };
  deb: { depends: string[]; recommends: string[] };
}

export const CONFIG = load(readFileSync('electron-builder.yml', 'utf8')) as BuilderConfig;

const RELEASE = CONFIG.directories.output;
export const UNPACKED = `${RELEASE}/linux-unpacked`;
export const PORTABLE_NAME = `${manifest.name}-${manifest.version}-linux-x64`;
export const PORTABLE = `${RELEASE}/${PORTABLE_NAME}.tar.gz`;
export const DEB = `${RELEASE}/${manifest.name}_${manifest.version}_amd64.deb`;
