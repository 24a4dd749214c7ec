import { IDENTITY } from '../../document/affine';
import type { ImportContext } from '../import-context';
import type { SceneBuilder } from '../scene-builder';
import { childId } from '../strands/child-id';
import type { StrandPart } from '../strands/strand-part';
import { COLORS_UNDER_TEXTURE } from '../text/vertex-colors';
import type { MaterialLibrary } from './material-library';
import type { Part, StyledRun } from './outline';

export interface NamedPart extends Part {
  name: string;
  id: string;
}

export interface LineSource {
  library: MaterialLibrary;
  strandsOf: (runs: StyledRun[]) => StrandPart[];
}

/** The lines of one material become one set of strands. A set that is not all of its part is a child of its object. */
export async function addLines(
  { name, id, runs, lineRuns }: NamedPart,
  { library, strandsOf }: LineSource,
  builder: SceneBuilder,
  { report }: ImportContext,
): Promise<void> {
  const sets = new Map<string | undefined, StyledRun[]>();
  for (const run of lineRuns) {
    const set = sets.get(run.material) ?? [];
    sets.set(run.material, set);
    set.push(run);
  }
  for (const [index, [material, set]] of [...sets].entries()) {
    const used = material === undefined ? undefined : library.use(material);
    let parts = strandsOf(set);
    if (parts.some(({ colors, uv0 }) => colors && uv0) && (await used?.hasTexture())) {
      report.add('assumed', { type: 'object', name }, COLORS_UNDER_TEXTURE);
      parts = parts.map((part) => ({ ...part, colors: undefined }));
    }
    const own = runs.length === 0 && sets.size === 1 ? id : childId(id, 'lines', index);
    await builder.addStrands(name, parts, [{ id: own, transform: IDENTITY }], { material: used?.id });
  }
}
