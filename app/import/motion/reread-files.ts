import { SourceFiles } from '../files/source-files';
import type { OpenFile } from '../import-context';

/** For reading one model many times: an archive is listed once, and each of its members is unpacked once. */
export class RereadFiles extends SourceFiles {
  private readonly mounted = new Map<string, string[]>();

  override async mount(archive: OpenFile): Promise<string[]> {
    const paths = this.mounted.get(archive.path) ?? (await super.mount(archive));
    this.mounted.set(archive.path, paths);
    return [...paths];
  }
}
