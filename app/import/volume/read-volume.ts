// Reads the density and the heat of an OpenVDB or NanoVDB file as one volume.
import { createHash } from 'node:crypto';
import { transformBounds } from '../../document/bounds';
import { counted } from '../../document/counted';
import type { UpAxis } from '../../document/model';
import type { ReportKind } from '../../document/report';
import { HEADER_BYTES } from '../cache-layout';
import type { Reader } from '../import-context';
import type { Report } from '../report';
import { contentId } from '../scene-cache';
import { quote } from '../wording';
import { assignRoles } from './grid-roles';
import { CELL_SIDE, volumeHeader } from './volume-layout';
import { volumeMaterial } from './volume-material';
import { convertVolume, type GridInfo, type GridRoles, type WrittenVolume } from './volume-program';

const CREATORS: [RegExp, UpAxis][] = [
  [/houdini|maya/i, 'y'],
  [/blender|mantaflow/i, 'z'],
];

function reportGrid(grid: GridInfo, role: keyof GridRoles, written: WrittenVolume, report: Report): void {
  const { greatest, background, negatives, notNumbers, isResampled } = written[role];
  const note = (kind: ReportKind, text: string): void =>
    report.add(kind, report.file, `its grid ${quote(grid.name)} ${text}`);
  if (notNumbers > 0) note('repaired', `is made empty at ${counted(notNumbers, 'voxel')} with no finite value`);
  // Less than no heat is only cold.
  if (negatives > 0 && role === 'density') note('repaired', `is made empty at ${counted(negatives, 'negative voxel')}`);
  if (grid.isLevelSet) note('assumed', 'is a level set, and its inside is shown as fog');
  else if (background !== 0) {
    note(
      role === 'density' ? 'ignored' : 'assumed',
      'has a background that is not 0, and only its active voxels are shown',
    );
  }
  if (isResampled) note('assumed', `is resampled to ${role === 'heat' ? "the volume's voxels" : 'cubic voxels'}`);
  if (greatest === 0) note(written.cells === 0 ? 'ignored' : 'assumed', 'is empty');
}

export const readVolume: Reader = async ({ range }, builder, { cache, report, progress }) => {
  const [scratchFile, hash] = [cache.scratchFile(), createHash('sha256')];
  cache.append(scratchFile, new Uint8Array(HEADER_BYTES));
  let roles: GridRoles = {};
  const written = await convertVolume(range, {
    choose: (grids) => (roles = assignRoles(grids, report)),
    take(bytes) {
      hash.update(bytes);
      cache.append(scratchFile, bytes);
    },
    onProgress: (fraction) => progress('Reading voxels', fraction),
  });
  if (roles.density) reportGrid(roles.density, 'density', written, report);
  if (roles.heat) reportGrid(roles.heat, 'heat', written, report);
  const { cells, bricks, bounds, transform } = written;
  if (cells === 0) return;

  const { creator = '' } = roles.density ?? roles.heat ?? {};
  builder.describe({ upAxis: CREATORS.find(([pattern]) => pattern.test(creator))?.[1] });
  const hasHeat = written.heat.greatest > 0;
  const head = volumeHeader(cells, bricks, hasHeat);
  const stored = cache.adopt(scratchFile, contentId([head, hash.digest()]), head);
  builder.addStored(
    { ...stored, bounds, hasUvs: false, volume: { voxels: cells * CELL_SIDE ** 3, hasHeat } },
    builder.addMaterial(volumeMaterial(roles, written, report)),
    [{ id: 'Volume', transform }],
    (placement) => transformBounds(placement, bounds),
  );
};
