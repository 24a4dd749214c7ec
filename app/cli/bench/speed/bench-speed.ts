// The whole path tracer beside Cycles, on the same device: samples a second, and noise a sample.
import { basename } from 'node:path';
import type { TracerOptions, View } from '../../../engine/addon';
import { SceneSync, type SceneContent } from '../../../engine/scene-sync';
import { rounded } from '../../figures';
import type { Size } from '../../flag-values';
import { loadScene } from '../../load-scene';
import { withActivity } from '../../progress-bar';
import { chooseCamera, type CameraFlags } from '../../render-camera';
import { blenderVersion } from '../blender-job';
import { noted, tableOf, type Columns } from '../columns';
import { meanSquaredError } from '../image-error';
import { plainView, WHITE_SKY } from '../scene-parts';
import { aboutTable, printTables, type BenchSubject } from '../tables';
import { TimedFilm, type Bench, type Render } from '../timed-film';
import { withBench } from '../with-bench';
import { WORKLOADS } from '../workloads';
import { inGrey, underSun } from './grey-shot';
import { runBlender } from './run-blender';
import { rendersFor, scoreOf, type RenderOrder, type SpeedScore } from './speed-score';

export interface SpeedFlags extends CameraFlags {
  device: TracerOptions['device'];
  size?: Size;
  bounces: number;
  spp: number;
}

export interface SpeedReport extends BenchSubject {
  blender: string;
  /** Of the renders that give the noise. */
  samples: number;
  grey: { tessera: SpeedScore; cycles: SpeedScore };
  /** Tessera with the file's own materials, under the same light. */
  textured: SpeedScore;
  /** Tessera's over Cycles', in grey. */
  ratios: SpeedScore;
  /** RMS between the long grey renders, at equal brightness and over it. It is noise alone if the two agree. */
  difference: number;
}

const COLUMNS: Columns<SpeedScore & { name: string }> = {
  Renderer: ({ name }) => name,
  'Samples/s': ({ samplesPerSecond }) => rounded(samplesPerSecond, 2),
  'Noise a sample': ({ noise }) => rounded(noise, 3),
  Brightness: ({ brightness }) => rounded(brightness, 3),
};

function notedScore(name: string, renders: Render[]): SpeedScore {
  const score = scoreOf(renders);
  noted(COLUMNS, { name, ...score });
  return score;
}

async function runTessera(bench: Bench, view: View, orders: RenderOrder[]): Promise<Render[]> {
  const renders = [];
  for (const { samples, seed } of orders)
    renders.push((await new TimedFilm(bench, { ...view, seed }).traceTo(samples)).read());
  return renders;
}

function differenceOf(a: Render[], b: Render[], scores: [SpeedScore, SpeedScore]): number {
  const [first, second] = [a, b].map((renders, side) => {
    const { brightness } = scores[side];
    return renders[renders.length - 1].film.map((value) => value / brightness);
  });
  return Math.sqrt(meanSquaredError(first, second));
}

export async function benchSpeed(file: string, flags: SpeedFlags): Promise<SpeedReport> {
  const scene = await loadScene(file);
  return withBench(flags.device, async (bench) => {
    const { device } = bench.tracer;
    const blender = await blenderVersion(bench);
    const { size = WORKLOADS[device.kind].size, bounces, spp } = flags;
    const camera = chooseCamera(scene, flags, size.width / size.height);
    if (camera.orthographicHeight !== undefined)
      throw new Error(`Cannot benchmark ${file}: the camera is orthographic`);
    const view = plainView(camera, size, bounces, { reference: true });
    const orders = rendersFor(spp);
    const sync = new SceneSync(bench.tracer);
    const trace = (content: SceneContent): Promise<Render[]> =>
      withActivity('Rendering', async () => {
        await sync.show(content, WHITE_SKY);
        return runTessera(bench, view, orders);
      });

    const textured = notedScore('Tessera, textured', await trace(underSun(scene)));
    const ours = await trace(inGrey(scene));
    const tessera = notedScore('Tessera, grey', ours);
    const theirs = await withActivity('Rendering with Cycles', () => runBlender(bench, scene, view, orders));
    const cycles = notedScore('Cycles, grey', theirs);
    const ratio = (figure: keyof SpeedScore): number => tessera[figure] / cycles[figure];
    return {
      device,
      scene: { file: basename(file), triangles: scene.counts.triangles, ...size, bounces },
      ...{ blender, samples: spp, grey: { tessera, cycles }, textured },
      ratios: { samplesPerSecond: ratio('samplesPerSecond'), brightness: ratio('brightness'), noise: ratio('noise') },
      difference: differenceOf(ours, theirs, [tessera, cycles]),
    };
  });
}

export function printSpeedTables(report: SpeedReport): void {
  const { blender, grey, textured, ratios, difference } = report;
  const rows = [
    { name: 'Tessera, grey', ...grey.tessera },
    { name: 'Cycles, grey', ...grey.cycles },
    { name: 'Tessera / Cycles', ...ratios },
    { name: 'Tessera, textured', ...textured },
  ];
  const about = [
    ['Cycles', `Blender ${blender}`],
    ['Difference', `${(100 * difference).toFixed(1)}% RMS between the grey images, noise included`],
  ];
  printTables([[...aboutTable(report), ...about], tableOf(COLUMNS, rows)]);
}
