import { removeAbandoned } from '../../disk/atomic-file';
import { movedCamera } from '../../document/camera';
import { lookOf } from '../../document/document';
import { editedScene } from '../../document/edits/edited-scene';
import { lookLights } from '../../document/look';
import { scale } from '../../document/vector-math';
import { notify } from '../state/notices';
import { fileNameOf } from '../state/file-names';
import type { ExportParts } from './export-pictures';
import { askForOutput } from './output-path';

/** What shows, with the lamps and the present view as its first camera. Clay and the references are only aids, and stay out. */
export async function exportGlb({ store, loader, dialogs }: ExportParts): Promise<void> {
  const path = await askForOutput(store, dialogs, 'glb', '-edited');
  if (!path) return;
  await loader.takeTurn(fileNameOf(path), async ({ importer, onProgress, signal }) => {
    const { content, document } = store.getState();
    const edited = editedScene(content!, { ...document.edits, clay: false, references: null });
    const { origin, bounds, cameras, cameraNames = [], models } = edited;
    const scene = {
      ...{ ...edited, lights: lookLights(lookOf(document, bounds), edited) },
      cameras: [
        document.camera,
        ...document.views.map(({ camera }) => movedCamera(camera, scale(origin, -1))),
        ...cameras,
      ],
      cameraNames: ['View', ...document.views.map(({ name }) => name), ...cameraNames],
    };
    try {
      const { warnings } = await importer().call('exportGlb', { path, scene }, { onProgress });
      if (models.some(({ animations }) => animations.length > 0))
        warnings.push('It holds the present pose, and no animation.');
      if (models.some(({ variants }) => variants.length > 0))
        warnings.push('It holds only the material variant that shows.');
      const lines = [...warnings, 'A GLB holds no environment or exposure: the project keeps those.'];
      notify(store, warnings.length > 0 ? 'warning' : 'info', `Exported ${fileNameOf(path)}`, lines.join('\n'));
    } catch (error) {
      if (importer().ended.aborted) {
        await importer().exited;
        removeAbandoned(path);
      }
      if (!signal.aborted) throw error;
    }
  });
}
