// A grid file says nothing of looks, so these go by what its grids hold.
import { boundsSize, transformBounds } from '../../document/bounds';
import { MATERIAL_RANGES } from '../../document/material';
import type { MaterialRequest } from '../material/material-request';
import type { Report } from '../report';
import { quote } from '../wording';
import type { GridInfo, GridRoles, WrittenVolume } from './volume-program';

const ALBEDO = { cloud: 0.95, smoke: 0.3 };
/** Optical depth along a level set's longest side. */
const SOLID_DEPTH = 30;
const FIRE_GLOW = 40;
/** Most of a flame is far cooler than its hottest place, and is orange at this. */
const FIRE_KELVIN = 3000;
/** A peak from here on is taken for Kelvin. Simulators' own scales stay far below. */
const LEAST_KELVIN = 200;

function fireOf(grid: GridInfo, peak: number, report: Report): Pick<MaterialRequest, 'glow' | 'temperature'> {
  const { min, max } = MATERIAL_RANGES.temperature;
  if (peak < LEAST_KELVIN || peak > max) return { glow: FIRE_GLOW, temperature: FIRE_KELVIN };
  const kelvin = `its grid ${quote(grid.name)} is taken for Kelvin, up to ${Math.round(peak)}`;
  report.add('assumed', report.file, peak < min ? `${kelvin}, which is too cold to glow` : kelvin);
  return peak < min ? {} : { glow: FIRE_GLOW, temperature: peak };
}

export function volumeMaterial({ density, heat }: GridRoles, written: WrittenVolume, report: Report): MaterialRequest {
  const fire = heat && written.heat.greatest > 0 ? fireOf(heat, written.heat.greatest, report) : {};
  const albedo = fire.glow ? ALBEDO.smoke : ALBEDO.cloud;
  const longest = Math.max(...boundsSize(transformBounds(written.transform, written.bounds)));
  return {
    ...{ name: fire.glow ? 'Fire' : 'Volume', baseColor: [albedo, albedo, albedo], metallic: 0, ...fire },
    ...(density?.isLevelSet && { density: Math.min(SOLID_DEPTH / longest, MATERIAL_RANGES.density.max) }),
  };
}
