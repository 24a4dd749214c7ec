import type { Place } from '../../document/projection';
import { isProjectPath } from '../../project/project-file';
import type { OpenMode } from '../../protocol/window-calls';
import type { EditingParts } from '../editing/edit-store';
import type { History } from '../editing/history';
import { giveMaps, imagesAmong } from '../editing/map-giving';
import type { Loader } from '../loading/loader';
import type { Projects } from '../projects/projects';
import { orNotice } from '../state/notices';
import { chooseFiles, isFolder } from './choose-files';
import type { SceneEditor } from './scene-editor';

export interface OpeningParts extends EditingParts {
  loader: Loader;
  editor: SceneEditor;
  projects: Projects;
}

/** Takes whatever the user drops, picks or names: a project, models, a light, missing files or textures. */
export async function openAnything(parts: OpeningParts, paths: string[], mode: OpenMode, place?: Place): Promise<void> {
  const { store, loader, editor, projects } = parts;
  const project = paths.find(isProjectPath);
  if (project && !(await isFolder(project))) {
    if (mode === 'add') throw new Error('A project cannot be added to another. Export it as a GLB, and add that.');
    return projects.open(project);
  }
  const { models, lights, foreign } = await chooseFiles(paths);
  const { content } = store.getState();
  const areFilesMissing = loader.failedLoad() !== null || content?.scene.report.some(({ kind }) => kind === 'missing');
  const mayBeTextures = content && !areFilesMissing && models.length + lights.length + foreign.length === 0;
  if (mayBeTextures && (await imagesAmong(paths)).length > 0) return giveMaps(parts, paths, { place });
  await editor.openPaths(paths, mode);
}

/** For files that come from outside the page: a command line, or the list of recent ones. */
export function openOrNotice(parts: OpeningParts & { history: History }, paths: string[]): Promise<void> {
  parts.history.beginStep();
  return orNotice(parts.store, 'That did not open', () => openAnything(parts, paths, 'open'));
}
