import { DEFAULT_FOV_DEGREES } from '../../document/framing';
import type { Report } from '../report';
import type { PlacedCamera } from '../scene-builder';
import type { PlacedNode } from './node-tree';
import type { Gltf } from './schema';

function lensOf({ type, perspective, orthographic }: Gltf['cameras'][number]) {
  if (type === 'orthographic') {
    const ymag = orthographic?.ymag;
    return ymag ? { fovDegrees: DEFAULT_FOV_DEGREES, orthographicHeight: 2 * Math.abs(ymag) } : null;
  }
  const yfov = perspective?.yfov ?? 0;
  return yfov > 0 && yfov < Math.PI ? { fovDegrees: (yfov * 180) / Math.PI } : null;
}

/** The scene's cameras, in the order of the file's `cameras` array. */
export function readCameras(gltf: Gltf, nodes: PlacedNode[], report: Report): PlacedCamera[] {
  return nodes
    .flatMap(({ id, transform, node: { camera } }) => (camera === undefined ? [] : [{ id, transform, camera }]))
    .sort((a, b) => a.camera - b.camera)
    .flatMap(({ id, transform, camera }) => {
      const lens = lensOf(gltf.cameras[camera]);
      if (!lens)
        report.add(
          'ignored',
          { type: 'camera', name: id },
          'left out, since its field of view is missing or out of range',
        );
      return lens ? [{ name: id, transform, ...lens }] : [];
    });
}
