import { isWithin } from '../../disk/is-within';
import type { DocumentModel } from '../../document/document';
import type { MapRequest } from '../../document/edits/edited-materials';
import { omit } from '../../document/fields';
import { fileKind } from '../../document/file-kinds';
import type { ImportSource } from '../../document/model';
import { cachePathsOf, type CachedFile, type Scene } from '../../document/scene';
import type { Content, ImporterCalls } from '../../protocol/child-calls';
import { messageOf } from '../../protocol/rpc';
import type { Child } from '../children/child';
import { fileNameOf } from '../state/file-names';
import type { MainState } from '../state/store';
import type { LoadProgress } from './load-progress';
import type { Imported, Light } from './stage';

export type Importer = Child<ImporterCalls>;

interface ImportPlan {
  /** What is on screen. What the plan does not change is taken from here. */
  shown: MainState;
  /** The document's own list, if the models stay. */
  models: DocumentModel[];
  /** The first of these that no model uses as a texture becomes the light. */
  lights: string[];
  /** If the light cannot be read, the studio stands in. */
  isLightOptional?: boolean;
  /** The user's images to read. With `isOpening`, no others are kept. */
  maps: MapRequest[];
  isOpening: boolean;
  /** Without it, the models come sharp. */
  shutterSeconds?: number;
  onProblem: (text: string) => void;
  /** Names the models on the loading card. */
  name: string;
  progress: LoadProgress;
  onPreview: (preview: Imported) => void;
}

/** The paths in the cache that trimming it must leave. */
export function cacheFilesOf(content: Content | null): string[] {
  if (!content) return [];
  const { scene, environmentMap, props = {}, maps = {} } = content;
  const aids = Object.values<CachedFile | undefined>({ ...props, ...maps });
  return [...cachePathsOf(scene), ...[environmentMap, ...aids].flatMap((cached) => cached?.file ?? [])];
}

export function sourceOf(model: DocumentModel, shutterSeconds = 0): ImportSource {
  return { ...omit(model, ['id']), ...(shutterSeconds > 0 && { shutterSeconds }) };
}

/** Leaves out the new models that another reads as a part of itself, such as the layers of a USD file. */
function withoutParts(models: DocumentModel[], scene: Scene, known: DocumentModel[]): DocumentModel[] {
  const layers = scene.models.map(({ sideFiles }) => sideFiles.filter((file) => fileKind(file) === 'scene'));
  const wholes = models.filter(({ id, path }, index) => {
    const isIn = (file: string) => isWithin(path, file);
    const isRead = layers.some((files, reader) => reader !== index && files.some(isIn));
    return !isRead || known.some((model) => model.id === id);
  });
  return wholes.length > 0 && wholes.length < models.length ? wholes : models;
}

/** Has the importer read what a load changes into the cache. */
export async function importFiles(importer: Importer, plan: ImportPlan): Promise<Imported> {
  const {
    shown: { content, document, environmentWarnings, studioPath },
    lights,
    progress,
  } = plan;
  const inUse: (Pick<CachedFile, 'file'> | undefined)[][] = [];
  const keep = () => [...cacheFilesOf(content), ...inUse.flat().flatMap((cached) => cached?.file ?? [])];

  const props = content ? content.props : await importer.call('importProps', { studioPath, keep: keep() });
  let maps = plan.isOpening ? undefined : content?.maps;
  if (plan.maps.length > 0) {
    const onProgress = progress.begin('maps', plan.name);
    const read = await importer.call('importMaps', { requests: plan.maps, keep: keep() }, { onProgress });
    for (const { path, reason } of read.problems) plan.onProblem(`${fileNameOf(path)}: ${reason}.`);
    maps = { ...maps, ...read.maps };
  }
  inUse.push(Object.values({ ...props, ...maps }));
  const aids = { props, maps };

  async function importLight(path: string | undefined): Promise<Light> {
    if (!path && content)
      return { path: document.environmentPath, map: content.environmentMap, warnings: environmentWarnings };
    path ??= document.environmentPath;
    const onProgress = progress.begin('light', fileNameOf(path));
    const light = await importer
      .call('importEnvironment', { path, keep: keep() }, { onProgress })
      .catch((error: unknown) => {
        if (!plan.isLightOptional || !props || importer.ended.aborted) throw error;
        plan.onProblem(`${fileNameOf(path)}: ${messageOf(error)}. The studio stands in for it.`);
        return { map: props.studio, warnings: [] };
      });
    inUse.push([light.map]);
    return { path, ...light };
  }

  if (content && plan.models === document.models)
    return { ...aids, models: plan.models, scene: content.scene, light: await importLight(lights[0]) };

  // The likely light comes first, for the preview. Its failure counts only once it has proved to be no texture.
  const likelyLight = importLight(lights[0]);
  const previewLight = await likelyLight.catch(() => null);
  const onProgress = progress.begin('models', plan.name);
  const importModels = (models: DocumentModel[]) =>
    importer.call(
      'importModels',
      { sources: models.map((model) => sourceOf(model, plan.shutterSeconds)), keep: keep() },
      {
        onProgress,
        onPreview: (scene) => previewLight && plan.onPreview({ ...aids, models, scene, light: previewLight }),
      },
    );
  const whole = await importModels(plan.models);
  const models = withoutParts(plan.models, whole, document.models);
  const scene = models === plan.models ? whole : await importModels(models);
  inUse.push(cachePathsOf(scene).map((file) => ({ file })));
  const sideFiles = new Set(scene.models.flatMap((model) => model.sideFiles));
  const lightPath = lights.find((path) => plan.isLightOptional || !sideFiles.has(path));
  return { ...aids, models, scene, light: await (lightPath === lights[0] ? likelyLight : importLight(lightPath)) };
}
