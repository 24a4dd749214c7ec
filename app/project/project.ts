import { movedCamera, type Camera } from '../document/camera';
import type { RenderSettings, SavedView, SceneDocument } from '../document/document';
import { mapsOfEdit } from '../document/edits/edited-materials';
import type { SceneEdits } from '../document/edits/edits';
import { omit } from '../document/fields';
import type { ModelSource } from '../document/model';
import type { Vec3 } from '../document/vector';
import { scale } from '../document/vector-math';

/** A document apart from any import of its files. */
export interface Project {
  models: ModelSource[];
  environment: string;
  /** As a saved view's is. */
  camera: Camera;
  settings: RenderSettings;
  meteredStops: number;
  edits: SceneEdits;
  views: SavedView[];
  autosaveOf?: string;
}

/** `origin` is that of the document's scene. */
export function projectOf(document: SceneDocument, origin: Vec3): Project {
  const { models, environmentPath: environment, camera, settings, meteredStops, edits, views } = document;
  return {
    ...{ models: models.map((model) => omit(model, ['id'])), environment, camera: movedCamera(camera, origin) },
    ...{ settings: { ...settings, view: 'beauty' }, meteredStops, edits, views },
  };
}

/** What a document takes from the project once its files have been imported. */
export function choicesOf({ camera, settings, meteredStops, edits, views }: Project, origin: Vec3) {
  return { camera: movedCamera(camera, scale(origin, -1)), settings, meteredStops, edits, views };
}

/** The project with every path of a file put through `convert`. */
export function withPaths(project: Project, convert: (path: string) => string): Project {
  const models = project.models.map(({ path, searchPaths, located, ...choices }) => ({
    ...{ path: convert(path), ...choices },
    ...(searchPaths && { searchPaths: searchPaths.map(convert) }),
    ...(located && {
      located: Object.fromEntries(Object.entries(located).map(([name, file]) => [name, convert(file)])),
    }),
  }));
  const materials = project.edits.materials.map((edit) => {
    const maps = mapsOfEdit(edit).map(([role, map]) => [role, map && { ...map, path: convert(map.path) }] as const);
    return edit.maps ? { ...edit, maps: Object.fromEntries(maps) } : edit;
  });
  return {
    ...{ ...project, models, environment: convert(project.environment), edits: { ...project.edits, materials } },
    ...(project.autosaveOf && { autosaveOf: convert(project.autosaveOf) }),
  };
}

/** Every file and folder that the project names. */
export function pathsOf(project: Project): string[] {
  const paths: string[] = [];
  withPaths(project, (path) => {
    paths.push(path);
    return path;
  });
  return paths;
}
