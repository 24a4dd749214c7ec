// Picks a file's density and heat by the names that simulators give them.
import type { Report } from '../report';
import { quote, quoteSome } from '../wording';
import type { GridInfo, GridRoles } from './volume-program';

/** The best first. Blender's `heat` is what makes smoke rise, and is there with no fire too. */
const HEAT_NAMES = ['temperature', 'temp', 'flame', 'flames', 'fire', 'heat', 'emission', 'burn'];
const DENSITY_NAMES = ['density', 'smoke', 'scatter', 'scattering', 'extinction', 'fog', 'cloud', 'soot', 'dens'];
/** These drive a simulation, or are parts of a vector. Beside fire they are not taken for its smoke. */
const WORKING_NAMES = [
  'fuel',
  'react',
  'shadow',
  'pressure',
  'divergence',
  'collision',
  'vel',
  'velocity',
  'x',
  'y',
  'z',
];

const wordsOf = ({ name }: GridInfo): string[] =>
  name
    .toLowerCase()
    .replace(/[^a-z]/g, ' ')
    .split(' ');
const hasWord = (grid: GridInfo, names: string[]): boolean => wordsOf(grid).some((word) => names.includes(word));

/** A whole name is better than one word of a name, as in "density_noise". */
function named(grids: GridInfo[], names: string[]): GridInfo | undefined {
  const whole = names.flatMap((name) => grids.filter((grid) => grid.name.toLowerCase() === name));
  return whole[0] ?? names.flatMap((name) => grids.filter((grid) => hasWord(grid, [name])))[0];
}

/** An empty grid has a role only if no other has its kind of name. */
const bestNamed = (grids: GridInfo[], names: string[]): GridInfo | undefined =>
  named(
    grids.filter(({ isEmpty }) => !isEmpty),
    names,
  ) ?? named(grids, names);

function chooseRoles(scalars: GridInfo[]): GridRoles {
  const fogs = scalars.filter(({ isLevelSet }) => !isLevelSet);
  const heat = bestNamed(fogs, HEAT_NAMES);
  const others = scalars.filter((grid) => grid !== heat);
  const unnamed = (heat ? fogs : [...fogs, ...scalars]).filter((grid) => !heat || !hasWord(grid, HEAT_NAMES));
  const likely = unnamed.filter((grid) => !hasWord(grid, WORKING_NAMES));
  const fallback = likely.find(({ isEmpty }) => !isEmpty) ?? likely.at(0) ?? (heat ? undefined : unnamed.at(0));
  return { density: bestNamed(others, DENSITY_NAMES) ?? fallback, heat };
}

/** Reports the grids that get no role, and refuses a file in which none can have one. */
export function assignRoles(grids: GridInfo[], report: Report): GridRoles {
  const scalars = grids.filter(({ isScalar }) => isScalar);
  if (grids.length === 0) throw new Error('it has no grids');
  if (scalars.length === 0) {
    const names = quoteSome(grids.map(({ name }) => name));
    throw new Error(
      `it has no grid with one real number for each voxel, as density and heat are: it has only ${names}`,
    );
  }
  const { density, heat } = chooseRoles(scalars);
  for (const grid of grids.filter((other) => other !== density && other !== heat)) {
    const reason = grid.isScalar ? 'one grid of density and one of heat are shown' : `its values are ${grid.type}`;
    report.add('ignored', report.file, `its grid ${quote(grid.name)} is left out, since ${reason}`);
  }
  if (density && !density.isLevelSet && !hasWord(density, DENSITY_NAMES)) {
    report.add('assumed', report.file, `its grid ${quote(density.name)} is taken for density`);
  }
  return { density, heat };
}
