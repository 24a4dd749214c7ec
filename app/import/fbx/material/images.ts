import { readRange } from '../../files/file-range';
import type { SideFiles } from '../../files/side-files';
import { LIMITS, checkLimit } from '../../limits';
import type { ImageSource } from '../../material/material-request';
import { CONTENT, Fields, isStoredBytes, type StoredBytes } from '../records/record';
import { linked, type FbxDocument, type FbxObject, type ObjectBody } from '../scene/fbx-document';

/** 3ds Max's OSL and Arnold image nodes name their file in a property. */
const FILE_PROPERTY = /^3dsMax\|.*\|filename$/i;

const pathsIn = (fields: Fields): string[] =>
  ['RelativeFilename', 'FileName', 'Filename'].map((name) => fields.text(name)).filter(Boolean);

/** Each part of a text file's content is encoded by itself. */
function joined(parts: StoredBytes[]): Uint8Array {
  const size = parts.reduce((sum, { range }) => sum + range.size, 0);
  checkLimit(size, LIMITS.jsonBytes, 'bytes of embedded text');
  return Buffer.concat(
    parts.map(({ range, isBase64 }) =>
      isBase64 ? Buffer.from(readRange(range).toString('latin1'), 'base64') : readRange(range),
    ),
  );
}

/** Finds the image of a texture, inside the file or beside it. */
export class Images {
  /** By path too, since only the first of the videos that show one file holds it, and some are connected to nothing. */
  private readonly embedded = new Map<FbxObject | string, ImageSource>();

  constructor(
    document: FbxDocument,
    private readonly modelPath: string,
    private readonly sideFiles: SideFiles,
  ) {
    for (const video of document.all('Video')) {
      const fields = Fields.of(video.record);
      const parts = (fields.find(CONTENT)?.values ?? []).filter(isStoredBytes).filter(({ range }) => range.size > 0);
      if (parts.length === 0) continue;
      const paths = pathsIn(fields);
      const data = parts.length === 1 && !parts[0].isBase64 ? parts[0].range : () => joined(parts);
      const image = { name: paths.at(0) ?? video.name, data };
      for (const key of [video, ...paths]) this.embedded.set(key, image);
    }
  }

  /** The embedded image, else the first of its paths to lead to a file. None if the texture is not an image. */
  of(texture: FbxObject, { fields, properties }: ObjectBody): ImageSource | undefined {
    const videos = linked(texture, 'Video');
    const inProperties = properties
      .names()
      .flatMap((name) => (FILE_PROPERTY.test(name) && properties.text(name)) || []);
    const paths = new Set([
      ...pathsIn(fields),
      ...videos.flatMap(({ record }) => pathsIn(Fields.of(record))),
      ...inProperties,
    ]);
    const embedded = [...videos, ...paths].flatMap((key) => this.embedded.get(key) ?? []).at(0);
    if (embedded || paths.size === 0) return embedded;
    const reference = [...paths].find((path) => this.sideFiles.exists(path, this.modelPath)) ?? [...paths][0];
    return { reference, from: this.modelPath };
  }
}
