import type { DocumentModel } from '../document/document';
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

  const { models } = plan;
  if (content && models === document.models)
    return { models, scene: content.scene, light: await importLight(lights[0]) };

  // The likely light comes first, for the preview. Its failure counts only once it has proved to be no texture.
  const likelyLight = importLight(lights[0]);
  const previewLight = await likelyLight.catch(() => null);
  const scene = await importer.call(
    'importModels',
    { sources: models.map(sourceOf), keep: keep() },
    {
      onProgress: progress.begin('models', plan.name),
      onPreview: (scene) => previewLight && plan.onPreview({ models, scene, light: previewLight }),
    },
  );
  inUse.push(filesOf(scene));
  const sideFiles = new Set(scene.models.flatMap((model) => model.sideFiles));
  const lightPath = lights.find((path) => !sideFiles.has(path));
  return { models, scene, light: await (lightPath === lights[0] ? likelyLight : importLight(lightPath)) };
}
