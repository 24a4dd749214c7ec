import { parse } from 'node:path';
import { IDENTITY } from '../../document/affine';
import type { ImportContext, OpenFile } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import type { PolygonMesh } from '../mesh/polygon-mesh';
import { SiblingNames } from '../names';
import type { SceneBuilder } from '../scene-builder';
import { colorsBesideTextures } from '../text/colors-under-textures';
import { SubMeshes, type Geometry } from '../text/sub-mesh';
import { COLORS_UNDER_TEXTURE } from '../text/vertex-colors';
import { addLines, type LineSource } from './add-lines';
import type { UsedMaterial } from './material-library';
import type { Part, StyledRun } from './outline';

/** A value for each face, given one for each run. */
function perFace<T extends Uint16Array | Uint32Array>(
  type: new (length: number) => T,
  runs: StyledRun[],
  valueOf: (run: StyledRun) => number,
): T {
  const values = new type(runs.reduce((sum, run) => sum + run.faces, 0));
  let first = 0;
  for (const run of runs) values.fill(valueOf(run), first, (first += run.faces));
  return values;
}

function smoothingOf(runs: StyledRun[]): PolygonMesh['smoothing'] {
  const [{ smoothing }] = runs;
  if (runs.some((run) => run.smoothing !== smoothing)) return perFace(Uint32Array, runs, (run) => run.smoothing ?? 0);
  return smoothing === undefined ? 'angle' : smoothing === 0 ? 'flat' : 'smooth';
}

/** In a file with colours, an object with none has white ones. */
const isColored = ({ colors }: Geometry): boolean => colors?.values.some((value) => value !== 1) ?? false;

/** Gives each part its name and its name path: "object/group", or whichever of the two the file gives. */
function namer(fileName: string): (part: Part) => { name: string; id: string } {
  const topNames = new SiblingNames();
  const objects = new Map<Part['object'], { id: string; groupNames: SiblingNames }>();
  return ({ object, group }) => {
    const name = group || object.name || fileName;
    if (object.name === '') return { name, id: topNames.idOf(name) };
    const parent = objects.get(object) ?? { id: topNames.idOf(object.name), groupNames: new SiblingNames() };
    objects.set(object, parent);
    return { name, id: group ? `${parent.id}/${parent.groupNames.idOf(group)}` : parent.id };
  };
}

/** Makes an object of each part. */
export async function addParts(
  source: LineSource & { file: OpenFile; geometry: Geometry; parts: Part[] },
  builder: SceneBuilder,
  context: ImportContext,
): Promise<void> {
  const { file, geometry, library } = source;
  const { report, progress, choices } = context;
  const subMeshes = new SubMeshes(geometry);
  const nameOf = namer(parse(file.path).name);
  const parts = source.parts.map((part) => ({ ...part, ...nameOf(part) }));
  for (const [index, part] of parts.entries()) {
    const { name, id, runs } = part;
    for (const kind of part.unrendered ?? [])
      report.add('ignored', { type: 'object', name }, `its ${kind} are not rendered`);
    if (runs.length === 0) continue;
    progress('Building meshes', (1 + index / parts.length) / 2);

    const slots = new Map<string | undefined, number>();
    const materials: (UsedMaterial | undefined)[] = [];
    for (const { material } of runs) {
      if (slots.has(material)) continue;
      const used = material === undefined ? undefined : library.use(material);
      slots.set(material, materials.push(used) - 1);
      checkLimit(materials.length, LIMITS.meshMaterials, 'materials or more on one mesh');
    }

    const mesh = subMeshes.of(runs);
    const faceMaterials =
      slots.size > 1 ? perFace(Uint16Array, runs, (run) => slots.get(run.material) ?? 0) : undefined;
    let colors = isColored(mesh) ? mesh.colors : undefined;
    const isTextured: boolean[] = [];
    if (colors && mesh.uv0) for (const used of materials) isTextured.push((await used?.hasTexture()) ?? false);
    if (isTextured.includes(true)) {
      report.add('assumed', { type: 'object', name }, COLORS_UNDER_TEXTURE);
      colors = colorsBesideTextures({ ...mesh, faceMaterials }, isTextured);
    }
    const polygons: PolygonMesh = {
      ...mesh,
      colors,
      materials: materials.map((used) => used?.id ?? builder.defaultMaterial(colors !== undefined)),
      faceMaterials,
      smoothing: smoothingOf(runs),
    };
    await builder.addPolygons(name, polygons, [{ id, transform: IDENTITY }]);
  }
  for (const part of parts.filter(({ lineRuns }) => lineRuns.length > 0)) {
    if (choices.beforeStrands) report.add('ignored', { type: 'object', name: part.name }, 'its lines are not rendered');
    else await addLines(part, source, builder, context);
  }
}
