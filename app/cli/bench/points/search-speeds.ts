// Nearest neighbours for every point of a cloud: ours, and SciPy's.
import { NEIGHBOURS } from '../../../document/points';
import type { DeviceInfo } from '../../../document/stats';
import { callBenchProgram, quotedPath } from '../../../engine/compare-traversal';
import { messageOf } from '../../../protocol/rpc';
import { INSTALL_DIRECTORY } from '../../install-directory';
import { printWarning } from '../../output';
import { measureProcess } from '../measure-process';
import type { JobFigures } from '../trees/bench-build';
import { NEIGHBOUR_COUNTS, type QueueVariant } from './queue-variants';
import SCRIPT from './scipy-neighbours.py?raw';

interface Search {
  ms: number;
  /** The mean distance to the furthest neighbour. Searches that are right agree on it. */
  meanReach: number;
}

interface ScipyFigures {
  version: string;
  cores: number;
  /** With its default tree, and with the one that is quickest to build. */
  usual: Search & { buildMs: number };
  tuned: Search & { buildMs: number };
}

/** Its time is the search kernel's alone, which also makes each point's disc. */
export interface KernelSpeed {
  neighbours: number;
  queue: QueueVariant['queue'] | 'shipped';
  registerCap: number | null;
  stackBytes: number;
  ms: number | null;
  /** With the shipped kernel, on a sample of the points. */
  agrees: boolean | null;
}

export interface SearchSpeeds {
  /** All that the product does with a cloud: the upload, the sort, the tree, the search and the discs. */
  build: Omit<JobFigures, 'growth'> & Search;
  scipy: ScipyFigures | null;
  /** The faster of SciPy's times over ours. */
  ratio: number | null;
  kernels: KernelSpeed[];
}

async function timeScipy(file: string, signal: AbortSignal): Promise<ScipyFigures | null> {
  try {
    const { output } = await measureProcess('python3', ['-c', SCRIPT, file, String(NEIGHBOURS.usual)], { signal });
    return JSON.parse(output) as ScipyFigures;
  } catch (cause) {
    signal.throwIfAborted();
    printWarning(`SciPy is left out: ${messageOf(cause)}`);
    return null;
  }
}

/** `file` is in the scene cache. */
export async function measureSearches(
  file: string,
  device: DeviceInfo,
  variants: QueueVariant[],
  signal: AbortSignal,
): Promise<SearchSpeeds> {
  const shipped = NEIGHBOUR_COUNTS.map((neighbours) => ({
    ...{ neighbours, queue: 'shipped' as const, registerCap: null },
    ...{ stackBytes: 0, blockThreads: 0, image: '' },
  }));
  const all = [...shipped, ...variants];
  const run = all.filter(({ stackBytes }) => stackBytes === 0);
  const lines = run.map(({ neighbours, blockThreads, image }) => `${neighbours} ${blockThreads} ${quotedPath(image)}`);
  const { build, searches } = await callBenchProgram<{ build: SearchSpeeds['build']; searches: Search[] }>(
    ['--neighbours'],
    [`${device.kind} ${quotedPath(file)}`, ...lines].join('\n'),
    { folder: INSTALL_DIRECTORY, signal },
  );
  const kernels = all.map((kernel): KernelSpeed => {
    const { neighbours, queue, registerCap, stackBytes } = kernel;
    const search = searches[run.indexOf(kernel)] as Search | undefined;
    const agrees = search ? search.meanReach === searches[NEIGHBOUR_COUNTS.indexOf(neighbours)].meanReach : null;
    return { neighbours, queue, registerCap, stackBytes, ms: search?.ms ?? null, agrees };
  });
  const scipy = await timeScipy(file, signal);
  return { build, scipy, ratio: scipy && Math.min(scipy.usual.ms, scipy.tuned.ms) / build.ms, kernels };
}
