// Judges whether a figure grows with the count of loads.

/** Of the readings. Code is compiled, pools fill and allocators find their size meanwhile. */
const WARM_UP_SHARE = 0.2;

/** The most that each kind of figure may rise in 100 loads. */
const LIMITS = {
  'memory, MB': 2,
  'heap, MB': 0.25,
  'driver, MB': 0.5,
  'size, MB': 0.1,
  mappings: 5,
  'open files': 0.5,
  threads: 0.5,
  files: 0.5,
  nodes: 5,
  listeners: 0.5,
};

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Theil and Sen's slope: the median over all pairs of readings, which a few stray ones do not move. */
function slopeOf(points) {
  return median(points.flatMap(([x, y], at) => points.slice(at + 1).map(([x2, y2]) => (y2 - y) / (x2 - x))));
}

/** `readings` are `{ loads, figures: { owner: { kind: value } } }`. Gives a row for each owner's each kind. */
export function trendsOf(readings) {
  const warm = readings.filter(({ loads }) => loads >= WARM_UP_SHARE * readings.at(-1).loads);
  return Object.entries(warm[0].figures).flatMap(([owner, figures]) =>
    Object.keys(figures).map((kind) => {
      const points = warm.map(({ loads, figures }) => [loads, figures[owner][kind]]);
      const [first, last, rise] = [points[0][1], points.at(-1)[1], 100 * slopeOf(points)];
      return { owner, kind, first, last, rise, grows: !(rise <= LIMITS[kind]) };
    }),
  );
}
