import { arrayCloud } from '../cloud/array-cloud';
import type { Reader } from '../import-context';
import type { Description } from '../imported-model';
import { Composer } from './compose/composer';
import { LayerStacks, timeCodesPerSecond } from './compose/layer-stacks';
import { Prim, type Stage } from './compose/prim';
import { stackRoot } from './compose/site';
import type { Layer } from './layer';
import { countPrims } from './scene/count-prims';
import { CURVE_TYPES, readCurves } from './scene/curves';
import { readPoints } from './scene/points';
import { readPolygons } from './scene/polygons';
import { StageWalk } from './scene/stage-walk';
import { Looks } from './shading/looks';

/** USD's fallback, for a stage that states no unit. */
const CENTIMETRE = 0.01;
const COMPOSING_SHARE = 0.3;

function animationsOf(layer: Layer, timeCodes: Stage['sampled']): Description['animations'] {
  const [start, end] = [timeCodes.start, timeCodes.end].map((code) => code / timeCodesPerSecond(layer));
  return end > start && Number.isFinite(end - start) ? [{ name: 'Stage', start, end }] : [];
}

/** Reads a .usd, .usda, .usdc or .usdz file, with the layers that it brings in. */
export const readUsd: Reader = async (file, builder, context) => {
  const { choices, report, progress } = context;
  progress('Reading layers', 0);
  const stacks = new LayerStacks(context);
  const stack = await stacks.openRoot(file);
  const { layer } = stack[0];
  // Only the root layer speaks for the stage.
  const { upAxis, metersPerUnit = CENTIMETRE, startTimeCode = 0, endTimeCode } = layer.root.metadata;
  builder.describe({ upAxis: String(upAxis).toUpperCase() === 'Z' ? 'z' : 'y', metresPerUnit: Number(metersPerUnit) });
  const stated = animationsOf(layer, { start: Number(startTimeCode), end: Number(endTimeCode) });

  const seconds = choices.time ?? (choices.animation === undefined ? undefined : stated.at(0)?.start);
  const time = seconds === undefined ? undefined : seconds * timeCodesPerSecond(layer);
  const sampled = { start: Infinity, end: -Infinity };
  const root = new Prim({ composer: new Composer(stacks, report), time, sampled }, stackRoot(stack));
  await countPrims(root);
  const walk = new StageWalk(builder, new Looks(builder, context), report, choices);
  await walk.walk(root);

  for (const [index, drawable] of [...walk.drawables.values()].entries()) {
    progress('Reading meshes', COMPOSING_SHARE + ((1 - COMPOSING_SHARE) * index) / walk.drawables.size);
    const { prim, looks, placements } = drawable;
    if (prim.typeName === 'Points') {
      const points = readPoints(drawable, report);
      if (points) await builder.addCloud(prim.path, arrayCloud([points]), placements, looks[0].material);
    } else if (CURVE_TYPES.has(prim.typeName)) {
      const strands = readCurves(drawable, report);
      const [{ material, displayed }] = looks;
      const look = displayed ? { hairFactors: displayed, plain: material } : { material };
      if (strands) await builder.addStrands(prim.path, [strands], placements, look);
    } else {
      const mesh = readPolygons(drawable, report);
      if (mesh) await builder.addPolygons(prim.path, mesh, placements);
    }
  }
  builder.describe({ animations: stated.length > 0 ? stated : animationsOf(layer, sampled) });
};
