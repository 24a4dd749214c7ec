import { boundsSize } from '../../document/bounds';
import type { DocumentModel } from '../../document/document';
import type { ModelInfo } from '../../document/model';
import { offeredColorings } from '../../document/points';
import type { Scene } from '../../document/scene';
import { shapeOf, type Shape } from '../../document/shapes';
import type { ModelSummary, SceneSummary } from '../../protocol/window-state';
import { membersByName } from '../opening/model-edits';
import { fileNameOf, nameOfAll } from './file-names';
import { itemNamesOf } from './item-names';
import type { MainState } from './store';

function modelSummaryOf(
  { id, path, variant, animation, time, neighbours, strandWidth, beside = false }: DocumentModel,
  info: ModelInfo,
): ModelSummary {
  const { format, triangles, points, curves, voxels, upAxis, metresPerUnit, scenes, shownScene, variants, animations } =
    info;
  const members = membersByName(info);
  return {
    ...{ id, name: fileNameOf(path), format, triangles, points, curves, voxels, sizeMetres: boundsSize(info.bounds) },
    ...{ members, shownMember: members.indexOf(info.members[0]), scenes, variants, animations },
    ...{ upAxis, metresPerUnit, beside, shownScene, variant, animation, time, neighbours, strandWidth },
  };
}

function shapesOf({ meshes, instances }: Scene): Pick<SceneSummary, 'meshShapes' | 'objectShapes'> {
  const meshShapes: Partial<Record<string, Shape>> = {};
  const objectShapes: Partial<Record<number, Shape>> = {};
  for (const mesh of meshes) if (shapeOf(mesh) !== 'triangles') meshShapes[mesh.id] = shapeOf(mesh);
  for (const [at, { mesh }] of instances.entries()) if (meshShapes[mesh]) objectShapes[at] = meshShapes[mesh];
  return { meshShapes, objectShapes };
}

/** All that this reads changes together with the content. */
export function sceneSummaryOf({ content, document, environmentWarnings }: MainState): SceneSummary | null {
  if (!content) return null;
  const { scene, props } = content;
  return {
    name: nameOfAll(document.models.map(({ path }) => path)),
    models: document.models.map((model, index) => modelSummaryOf(model, scene.models[index])),
    environmentName: fileNameOf(document.environmentPath),
    counts: scene.counts,
    pointColorings: offeredColorings(scene.meshes),
    meshes: scene.meshes.length,
    instances: scene.instances.length,
    materials: scene.materials.length,
    textures: scene.textures.length,
    lights: scene.lights?.length ?? 0,
    sizeMetres: boundsSize(scene.bounds),
    bounds: scene.bounds,
    mapsVersion: Object.values(content.maps ?? {})
      .map((map) => map?.id)
      .join(),
    cameraNames: scene.cameras.map((_, index) => scene.cameraNames?.[index] || `Camera ${index + 1}`),
    report: scene.report,
    environmentWarnings,
    ...shapesOf(scene),
    itemNames: {
      ...(props && { [props.ball.id]: 'Reference ball', [props.square.id]: 'Colour chart' }),
      ...itemNamesOf(scene),
    },
  };
}
