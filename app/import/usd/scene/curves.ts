import { counted } from '../../../document/counted';
import { flipV, type Positions } from '../../mesh/mesh-part';
import type { Report } from '../../report';
import { basisSplines, hermiteAsBezier, isBasis } from '../../strands/basis-splines';
import { cutSplines } from '../../strands/cut-splines';
import { nurbsSplines } from '../../strands/nurbs-splines';
import type { SplineChannel, Splines } from '../../strands/splines';
import { checkStrandVertices, type StrandPart } from '../../strands/strand-part';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import { readCurveChannel } from './curve-primvars';
import { uvAttributeOf, type Drawable } from './polygons';
import { primvarOwner } from './primvars';
import { asIndices } from './surface';

interface Controls {
  sizes: Uint32Array;
  /** At rest. */
  points: Positions;
  posed: (points: Positions) => Positions;
}

/** A phrase in place of a shape says why there is none. */
type ShapeReader = (
  prim: Prim,
  controls: Controls,
  report: Report,
) => { splines: Splines; positions: Positions } | string;

const readBasisCurves: ShapeReader = (prim, { sizes, points, posed }) => {
  const basis = prim.text('type') === 'linear' ? 'linear' : (prim.text('basis') ?? 'bezier');
  const wrap = prim.text('wrap') ?? 'nonperiodic';
  if (!isBasis(basis)) return `its basis ${quote(basis)} is not read`;
  if (wrap !== 'nonperiodic' && wrap !== 'periodic' && wrap !== 'pinned') return `its wrap ${quote(wrap)} is unknown`;
  return { splines: basisSplines(sizes, basis, wrap), positions: posed(points) };
};

const readHermiteCurves: ShapeReader = (prim, { sizes, points, posed }) => {
  const tangents = prim.numbers('tangents');
  if (tangents?.length !== points.length) return 'it does not have a tangent for each point';
  const [starts, ends] = [points, Float64Array.from(points, (value, at) => value + tangents[at])].map(posed);
  const posedTangents = ends.map((value, at) => value - starts[at]);
  const bezier = hermiteAsBezier(sizes, starts, posedTangents);
  return { splines: basisSplines(bezier.sizes, 'bezier', 'nonperiodic'), positions: bezier.positions };
};

const readNurbsCurves: ShapeReader = (prim, { sizes, points, posed }, report) => {
  const [orders = [], knots = [], ranges, pointWeights] = ['order', 'knots', 'ranges', 'pointWeights'].map((name) => {
    const numbers = prim.numbers(name);
    return numbers?.length ? numbers : undefined;
  });
  if (knots.length === 0) {
    report.add('repaired', prim.subject('mesh'), 'it has no knots, so its points are joined by straight lines');
    return { splines: basisSplines(sizes, 'linear', 'nonperiodic'), positions: posed(points) };
  }
  if (orders.length < sizes.length) return 'it does not have an order for each curve';
  const needed = sizes.reduce((sum, size, curve) => sum + size + orders[curve], 0);
  if (knots.length !== needed) return `its curves need ${counted(needed, 'knot')} and it lists ${knots.length}`;
  if (pointWeights && 3 * pointWeights.length !== points.length) return 'it does not have a weight for each point';
  return { splines: nurbsSplines({ sizes, orders, knots, ranges, pointWeights }), positions: posed(points) };
};

export const CURVE_TYPES = new Map([
  ['BasisCurves', readBasisCurves],
  ['HermiteCurves', readHermiteCurves],
  ['NurbsCurves', readNurbsCurves],
]);

function readControls({ prim, deform }: Drawable, report: Report): Controls | string {
  const numbers = prim.numbers('points');
  const sizes = asIndices(prim.numbers('curveVertexCounts') ?? []);
  if (sizes.length === 0) return 'it has no curves';
  if (!numbers?.length || numbers.length % 3 !== 0) return 'it has no points';
  const needed = sizes.reduce((sum, size) => sum + size, 0);
  if (3 * needed > numbers.length) return `its curves need ${counted(needed, 'point')} and it lists fewer`;
  checkStrandVertices(needed);
  if (3 * needed < numbers.length) report.add('repaired', prim.subject('mesh'), 'left out points of no curve');
  const none = new Uint32Array();
  return {
    sizes,
    points: numbers instanceof Int32Array ? new Float64Array(numbers) : numbers,
    posed: (positions) => deform?.({ positions, corners: none, faceSizes: none }).positions ?? positions,
  };
}

/** A prim of one of CURVE_TYPES, cut into strands. */
export function readCurves(drawable: Drawable, report: Report): StrandPart | null {
  const { prim, looks } = drawable;
  const subject = prim.subject('mesh');
  const leftOut = (cause: string): null => {
    report.add('ignored', subject, `left out, since ${cause}`);
    return null;
  };
  const controls = readControls(drawable, report);
  if (typeof controls === 'string') return leftOut(controls);
  const shape = CURVE_TYPES.get(prim.typeName)?.(prim, controls, report) ?? 'it is no curve';
  if (typeof shape === 'string') return leftOut(shape);

  const { splines, positions } = shape;
  const { curves, points } = splines.faults;
  if (curves > 0) report.add('repaired', subject, `left out ${counted(curves, 'curve')} with too few points or knots`);
  if (points > 0) report.add('repaired', subject, `left out ${counted(points, 'point')} after a curve's last span`);
  if (prim.has('normals') || prim.has('primvars:normals'))
    report.add('ignored', subject, 'its ribbons are shown round');
  const [{ uvNames, colorAttribute }] = looks;
  if (uvNames.length > 1) report.add('ignored', subject, 'its curves keep only the first UV set of their material');

  const vertex = controls.sizes.reduce((sum, size) => sum + size, 0);
  const needs = { constant: 1, uniform: controls.sizes.length, varying: splines.varyingCount, vertex };
  const channel = (attribute: string | undefined, size: number): SplineChannel | undefined => {
    const found = attribute === undefined ? undefined : readCurveChannel(prim, attribute, size, needs, report);
    // A primvar has no tangents, so it runs straight from one point of a Hermite curve to the next.
    const isLinear = prim.typeName === 'HermiteCurves' && found?.interpolation === 'vertex';
    return isLinear ? { ...found, interpolation: 'varying' } : found;
  };
  const strands = cutSplines(splines, positions, {
    widths: channel(primvarOwner(prim, 'primvars:widths') ? 'primvars:widths' : 'widths', 1),
    uv0: channel(uvAttributeOf(prim, uvNames.at(0), report), 2),
    colors: channel(colorAttribute, 3),
  });
  if (strands.uv0) flipV(strands.uv0);
  return strands;
}
