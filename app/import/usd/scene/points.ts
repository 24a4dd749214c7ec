import type { PointArrays } from '../../cloud/array-cloud';
import { consecutive } from '../../mesh/corners';
import { gather } from '../../mesh/mesh-part';
import type { Report } from '../../report';
import type { Drawable } from './polygons';
import { readChannel } from './primvars';
import type { Surface } from './surface';

/** A Points prim. Its widths are not read, since the tracer sizes each point by its neighbours. */
export function readPoints({ prim, looks }: Drawable, report: Report): PointArrays | null {
  const points = prim.numbers('points');
  if (!points?.length || points.length % 3 !== 0) {
    report.add('ignored', prim.subject('mesh'), 'left out, since it has no points');
    return null;
  }
  if (prim.has('widths'))
    report.add('assumed', prim.subject('mesh'), 'its points are sized by their spacing, and not by their widths');
  const positions = points instanceof Int32Array ? new Float64Array(points) : points;
  const corners = consecutive(positions.length / 3);
  const asOneFace: Surface = { positions, corners, faceSizes: Uint32Array.of(corners.length) };
  const perPoint = (attribute: string | undefined, size: number) => {
    const channel = attribute === undefined ? undefined : readChannel(prim, attribute, size, asOneFace, report);
    return channel?.indices ? gather(channel.values, size, channel.indices) : channel?.values;
  };
  return {
    positions,
    normals: perPoint('primvars:normals', 3) ?? perPoint('normals', 3),
    colors: perPoint(looks[0].colorAttribute, 4),
  };
}
