import { checkPointCount, type CloudSource } from '../cloud/cloud-source';
import type { Report } from '../report';
import type { TextRange } from '../text/text-file';
import { binaryCloud } from './binary-cloud';
import type { Element, Header } from './header';
import { pointProperties } from './point-properties';
import { textCloud } from './text-cloud';
import { reportUnused } from './unused';

const SPLAT_SHAPE = /^(f_rest_\d+|opacity|scale_\d|rot_\d)$/;

/** The vertices of a file that has no faces. */
export function plyCloud(text: TextRange, header: Header, vertices: Element, report: Report): CloudSource {
  checkPointCount(vertices.count);
  const points = pointProperties(vertices, header);
  const isSplats = points.format.colors === 'harmonic';
  if (isSplats) {
    report.add('ignored', report.file, 'its Gaussian splats show as points, without their sizes and opacities');
  }
  const unused = vertices.properties
    .map(({ name }) => name)
    .filter((name, at) => points.slots[at] < 0 && !(isSplats && SPLAT_SHAPE.test(name)));
  reportUnused(header, new Map([[vertices, unused]]), report);
  const index = header.elements.indexOf(vertices);
  return header.format === 'ascii'
    ? textCloud(text, header, index, points, report)
    : binaryCloud(text.range, header, index, points, report);
}
