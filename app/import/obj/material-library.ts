import { basename, parse } from 'node:path';
import type { ImportContext, OpenFile } from '../import-context';
import { LIMITS } from '../limits';
import { once } from '../once';
import type { SceneBuilder } from '../scene-builder';
import { canOpenImage } from '../text/colors-under-textures';
import { textOf } from '../text/text-file';
import { quote } from '../wording';
import { materialOf, opacityOf, type Definition } from './mtl-material';
import { nameOf } from './outline';
import { fileNameOf, parseMtl } from './parse-mtl';

export interface UsedMaterial {
  id: string;
  /** Whether its base colour is an image that can be opened. */
  hasTexture: () => Promise<boolean>;
}

/** Equal for names that differ in letter case or quotes, or in an exporter's underscores for blanks. */
const looseName = (raw: string): string => nameOf(raw).toLowerCase().replaceAll('"', '').replace(/[ _]+/g, ' ');

/** Blanks part the names after `mtllib`, but names hold blanks too: so a name ends at its extension. */
const libraryNames = (text: string): string[] =>
  fileNameOf(text.replaceAll('"', ''))
    .split(/(?<=\.mtl) +/i)
    .filter(Boolean);

/** The materials of an OBJ file's libraries. Each goes to the builder when it is first used. */
export class MaterialLibrary {
  private readonly definitions = new Map<string, Definition>();
  private readonly byLooseName = new Map<string, Definition>();
  private readonly used = new Map<Definition, UsedMaterial>();
  private readonly readPaths = new Set<string>();
  /** The report then names a library already, and need not name each of its materials. */
  private lacksLibrary = false;

  constructor(
    private readonly file: OpenFile,
    private readonly builder: SceneBuilder,
    private readonly context: ImportContext,
  ) {}

  /** Reads what the `mtllib` statements name. Failing that, a library with the model's own name will do. */
  async load(statements: Set<string>, usesMaterials: boolean): Promise<void> {
    const { sideFiles, report } = this.context;
    const names = [...new Set([...statements].flatMap(libraryNames))];
    if (names.length > LIMITS.materialLibraries) {
      report.add('ignored', report.file, `only its first ${LIMITS.materialLibraries} material libraries are read`);
      names.length = LIMITS.materialLibraries;
    }
    const { path } = this.file;
    const namesake = `${parse(path).name}.mtl`;
    const isLost = names.length <= 1 && !names.some((name) => sideFiles.exists(name, path));
    if (usesMaterials && isLost && sideFiles.exists(namesake, path)) {
      const cause = names.length > 0 ? `${quote(names[0])} is missing` : 'it names no material library';
      report.add('repaired', report.file, `${cause}, so ${quote(namesake)} is used`);
      names[0] = namesake;
    }
    for (const name of names) {
      const library = await sideFiles.openOrReport(name, path);
      if (library) this.read(library);
      else this.lacksLibrary = true;
    }
  }

  /** The material that `usemtl` names, or undefined if the default must stand in. */
  use(raw: string): UsedMaterial | undefined {
    const { report, sideFiles } = this.context;
    const definition =
      this.definitions.get(raw) ??
      this.byLooseName.get(looseName(raw)) ??
      this.byLooseName.get(looseName(raw.replace(/ #.*/, '')));
    if (!definition) {
      const subject = { type: 'material', name: nameOf(raw) } as const;
      const isPlaceholder = /^(default|none|)$/i.test(subject.name);
      if (!this.lacksLibrary && !isPlaceholder)
        report.add('repaired', subject, 'it is not defined, so the default is used');
      return undefined;
    }
    let used = this.used.get(definition);
    if (!used) {
      const name = nameOf(definition.material.name) || 'Material';
      const { request, ignored } = materialOf(name, definition, this.context.choices);
      for (const text of ignored) report.add('ignored', { type: 'material', name }, text);
      const image = request.maps?.baseColor?.images.at(0);
      const hasTexture = once(async () =>
        image && 'from' in image ? canOpenImage(sideFiles, image.reference, image.from) : false,
      );
      used = { id: this.builder.addMaterial(request), hasTexture };
      this.used.set(definition, used);
    }
    return used;
  }

  private read({ path, range }: OpenFile): void {
    if (this.readPaths.has(path)) return;
    this.readPaths.add(path);
    const { report } = this.context;
    const subject = { type: 'file', name: basename(path) } as const;
    const library = range.size <= LIMITS.materialLibraryBytes ? parseMtl(textOf(range)) : undefined;
    if (!library || (library.hasStatements && library.materials.length === 0)) {
      report.add(
        'ignored',
        subject,
        library ? 'it is not a material library' : 'it is too large for a material library',
      );
      this.lacksLibrary = true;
      return;
    }

    const { materials, isFromBlender } = library;
    // Exporters disagree on which way d and Tr run, and nobody saves a model that cannot be seen.
    if (materials.length > 0 && materials.every((material) => opacityOf(material) <= 0)) {
      report.add('repaired', subject, 'all its materials are fully transparent, so they are made opaque');
      for (const { numbers } of materials) numbers.set('d', [1]);
    }
    for (const material of materials) {
      const definition = { material, path, isFromBlender };
      // As the specification says, the first library to define a name wins.
      if (!this.definitions.has(material.name)) this.definitions.set(material.name, definition);
      if (!this.byLooseName.has(looseName(material.name))) this.byLooseName.set(looseName(material.name), definition);
    }
  }
}
