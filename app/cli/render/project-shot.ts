// Renders a project as the window would export it. A flag that is given goes before what the project says.
import type { Command } from 'commander';
import type { Camera } from '../../document/camera';
import { groundedBounds, lookOf } from '../../document/document';
import { mapRequestsOf } from '../../document/edits/edited-materials';
import { editedScene } from '../../document/edits/edited-scene';
import { strayEdits, strayEditsText } from '../../document/edits/stray-edits';
import { namesOf } from '../../document/fields';
import { withLens } from '../../document/lens';
import type { ModelSource } from '../../document/model';
import { followedCamera } from '../../document/motion-camera';
import { cachePathsOf, type Scene } from '../../document/scene';
import { isLightOutput } from '../../engine/film-passes';
import { importMaps, importModels, importProps } from '../../import';
import { choicesOf, type Project } from '../../project/project';
import { readProject } from '../../project/project-file';
import { messageOf } from '../../protocol/rpc';
import { INSTALL_DIRECTORY } from '../install-directory';
import { STUDIO_LIGHT } from '../load-environment';
import { IMPORT_WORKER, loadSources } from '../load-scene';
import { sourcesOf, type ModelFlags } from '../options/model-options';
import type { RenderFlags } from './flags';
import { posedSources, withSteadyBounds } from './frame';
import { filmOutput } from './outputs';

type Warn = (warning: string) => void;

export function openProject(file: string): Project {
  try {
    return readProject(file, INSTALL_DIRECTORY);
  } catch (cause) {
    throw new Error(`Cannot open ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** The flags, with the project's values for those that were not given. */
export function projectFlags(project: Project, flags: RenderFlags, command: Command): RenderFlags {
  const {
    outputWidth: width,
    outputHeight: height,
    outputSamples,
    bounces,
    exposureStops,
    denoise,
    sky,
  } = project.settings;
  const own: Partial<RenderFlags> = {
    ...{ size: { width, height }, spp: outputSamples, bounces },
    ...(isLightOutput(filmOutput(flags.aov)) && { exposure: exposureStops }),
    ...(!flags.aov && !flags.reference && { denoise }),
    ...(!sky && { env: project.environment }),
  };
  const unsaid = namesOf(own).filter((name) => command.getOptionValueSource(name) !== 'cli');
  return { ...flags, ...Object.fromEntries(unsaid.map((name) => [name, own[name]])), project };
}

/** The flags about a model apply to the first, but `--neighbours` and `--strand-width` to all. */
export function projectSources({ models: [first, ...others] }: Project, flags: ModelFlags): ModelSource[] {
  const [given, ...added] = sourcesOf(first.path, flags);
  const said = Object.entries(given).filter(([, value]) => value !== undefined);
  const { beforePoints, beforeStrands } = flags;
  const rest = others.map((model) => ({
    ...{ ...model, beforePoints, beforeStrands },
    ...{ neighbours: flags.neighbours ?? model.neighbours, strandWidth: flags.strandWidth ?? model.strandWidth },
  }));
  return [{ ...first, ...Object.fromEntries(said) }, ...rest, ...added];
}

async function withEdits(scene: Scene, { edits }: Project, warn: Warn): Promise<Scene> {
  const options = { keep: cachePathsOf(scene) };
  const { maps, problems } = await importMaps(mapRequestsOf(edits.materials), {
    ...options,
    workerScript: IMPORT_WORKER,
  });
  for (const { path, reason } of problems) warn(`Image "${path}": left out, since ${reason}.`);
  const files = { scene, maps, ...(edits.references && { props: await importProps(STUDIO_LIGHT, options) }) };
  const strays = strayEditsText(strayEdits(files, edits));
  if (strays) warn(strays);
  return editedScene(files, edits);
}

/** Where the file's camera that the project looks through stands at the time that the flags give. */
async function followedView(project: Project, flags: RenderFlags, imported: Scene): Promise<Camera | undefined> {
  if ((flags.time ?? flags.animation ?? flags.frame?.animation) === undefined || imported.cameras.length === 0)
    return undefined;
  const sources = projectSources(project, { ...flags, time: undefined, animation: undefined });
  const own = await importModels(sources, { workerScript: IMPORT_WORKER, keep: cachePathsOf(imported) });
  return followedCamera(choicesOf(project, own.origin).camera, own, imported);
}

export async function loadProject(project: Project, flags: RenderFlags, shutterSeconds: number, warn: Warn) {
  const imported = await loadSources(posedSources(projectSources(project, flags), flags.frame), shutterSeconds);
  const { bounds } = withSteadyBounds(imported, flags.frame);
  const followed = shutterSeconds > 0 ? await followedView(project, flags, imported) : undefined;
  const choices = choicesOf(project, imported.origin);
  return {
    scene: await withEdits(imported, project, warn),
    look: lookOf(choices, bounds),
    camera: withLens(followed ?? choices.camera, choices.settings),
    groundBounds: groundedBounds(choices.settings, bounds),
  };
}
