import { sep } from 'node:path';
import type { DocumentModel } from '../document/document';
import { fileKind } from '../document/file-kinds';
import type { ModelSource } from '../document/model';
import type { CachedFile, Scene } from '../document/scene';
import type { ImporterCalls } from '../protocol/child-calls';
import type { Child } from './child';
import type { LoadProgress } from './load-progress';
import { fileNameOf } from './scene-summary';
import type { Imported, Light } from './stage';
import type { MainState } from './store';

export type Importer = Child<ImporterCalls>;

interface ImportPlan {
  /** What is on screen. What the plan does not change is taken from here. */
  shown: MainState;
  /** The document's own list, if the models stay. */
  models: DocumentModel[];
  /** The first of these that no model uses as a texture becomes the light. */
  lights: string[];
  /** Names the models on the loading card. */
  name: string;
  progress: LoadProgress;
  onPreview: (preview: Imported) => void;
}

const filesOf = ({ meshes, textures }: Scene): CachedFile[] => [...meshes, ...textures];

function sourceOf(model: DocumentModel): ModelSource {
  const source: ModelSource & { id?: number } = { ...model };
  delete source.id;
  return source;
}

/** Leaves out the new models that another reads as a part of itself, such as the layers of a USD file. */
function withoutParts(models: DocumentModel[], scene: Scene, known: DocumentModel[]): DocumentModel[] {
  const layers = scene.models.map(({ sideFiles }) => sideFiles.filter((file) => fileKind(file) === 'scene'));
  const wholes = models.filter(({ id, path }, index) => {
    const isIn = (file: string) => file === path || file.startsWith(path + sep);
    const isRead = layers.some((files, reader) => reader !== index && files.some(isIn));
    return !isRead || known.some((model) => model.id === id);
  });
  return wholes.length > 0 && wholes.length < models.length ? wholes : models;
}

/** Has the importer read what a load changes into the cache. */
export async function importFiles(importer: Importer, plan: ImportPlan): Promise<Imported> {
  const {
    shown: { content, document, environmentWarnings },
    lights,
    progress,
  } = plan;
  const inUse = [content ? [...filesOf(content.scene), content.environmentMap] : []];
  const keep = () => inUse.flat().map(({ file }) => file);

  async function importLight(path: string | undefined): Promise<Light> {
    if (!path && content)
      return { path: document.environmentPath, map: content.environmentMap, warnings: environmentWarnings };
    path ??= document.environmentPath;
    const onProgress = progress.begin('light', fileNameOf(path));
    const light = await importer.call('importEnvironment', { path, keep: keep() }, { onProgress });
    inUse.push([light.map]);
    return { path, ...light };
  }

  if (content && plan.models === document.models)
    return { models: plan.models, scene: content.scene, light: await importLight(lights[0]) };

  // The likely light comes first, for the preview. Its failure counts only once it has proved to be no texture.
  const likelyLight = importLight(lights[0]);
  const previewLight = await likelyLight.catch(() => null);
  const onProgress = progress.begin('models', plan.name);
  const importModels = (models: DocumentModel[]) =>
    importer.call(
      'importModels',
      { sources: models.map(sourceOf), keep: keep() },
      { onProgress, onPreview: (scene) => previewLight && plan.onPreview({ models, scene, light: previewLight }) },
    );
  const whole = await importModels(plan.models);
  const models = withoutParts(plan.models, whole, document.models);
  const scene = models === plan.models ? whole : await importModels(models);
  inUse.push(filesOf(scene));
  const sideFiles = new Set(scene.models.flatMap((model) => model.sideFiles));
  const lightPath = lights.find((path) => !sideFiles.has(path));
  return { models, scene, light: await (lightPath === lights[0] ? likelyLight : importLight(lightPath)) };
}
