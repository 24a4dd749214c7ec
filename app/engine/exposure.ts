import { greyOf } from '../document/color';
import { SETTING_RANGES } from '../document/document';
import type { NativeTracer, View } from './addon';
import { SHORT_LAUNCH_MS } from './launch-budget';

const PROBE_SIDE = 48;
const PROBE_SAMPLES = 16;

/** Where a white matte surface should land: just past the point at which the tone curve starts to bend. */
const TARGET_WHITE = 0.9;
/** What a dielectric reflects beyond its base colour: least when rough and head-on, most when smooth and curved. */
const SPECULAR_ALBEDO = { least: 0.01, most: 0.09 };
/** With no subject in view, the backdrop is taken to average this share of white. */
const BACKDROP_ALBEDO = 0.4;
/** Light this close to the target is left as its author set it. */
const TOLERANCE_STOPS = 0.5;
const LIMIT_STOPS = SETTING_RANGES.exposureStops.max;
/** Pixels count for no more than this quantile, so that glints and a patch of sun do not darken all the rest. */
const HIGHLIGHT_QUANTILE = 0.95;

interface ProbePixel {
  luminance: number;
  coverage: number;
}

function probe(tracer: NativeTracer, view: View): ProbePixel[] {
  const shrink = PROBE_SIDE / Math.max(view.width, view.height);
  const width = Math.ceil(view.width * shrink);
  const height = Math.ceil(view.height * shrink);
  tracer.setView({ ...view, width, height });
  while (!tracer.launch({ budgetMs: SHORT_LAUNCH_MS, sampleLimit: PROBE_SAMPLES }).done);
  const film = new Float32Array(width * height * 4);
  tracer.readFilm(film);
  return Array.from({ length: width * height }, (_, pixel) => {
    const [red = 0, green = 0, blue = 0, coverage = 0] = film.subarray(pixel * 4, pixel * 4 + 4);
    return { luminance: greyOf(red, green, blue), coverage };
  });
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function sumWithoutHighlights(values: number[]): number {
  const lit = values.filter((value) => value > 0).sort((a, b) => a - b);
  const ceiling = lit[Math.floor(lit.length * HIGHLIGHT_QUANTILE)] ?? 0;
  return sum(lit.map((value) => Math.min(value, ceiling)));
}

/** Without all that would bias a probe or hide the subject in it. */
function subjectView({ camera, width, height, bounces, seed, reference, roomForPixels }: View): View {
  const room = roomForPixels === undefined ? {} : { roomForPixels };
  return { camera, width, height, bounces, seed, reference, output: 'beauty', background: 'transparent', ...room };
}

/** The luminance that should show as white. */
function whiteLevel(tracer: NativeTracer, view: View): number {
  const subject = subjectView(view);
  const luminances = (pixels: ProbePixel[]): number[] => pixels.map(({ luminance }) => luminance);
  const beauty = probe(tracer, subject);
  const area = sum(beauty.map(({ coverage }) => coverage));
  const withBackdrop = (): number[] => luminances(probe(tracer, { ...subject, background: 'environment' }));
  if (area === 0) {
    const backdrop = withBackdrop();
    return sumWithoutHighlights(backdrop) / backdrop.length / BACKDROP_ALBEDO;
  }
  const emitted = luminances(probe(tracer, { ...subject, bounces: 0 }));
  const surfaces = probe(tracer, { ...subject, output: 'basecolor' });
  // Clear glass is white, but sends back only as much light as it hides of the backdrop.
  const albedo = sum(luminances(surfaces).map((color, pixel) => Math.min(color, beauty[pixel].coverage)));
  const reflected = beauty.map(({ luminance }, pixel) => luminance - (emitted[pixel] ?? 0));
  const incidentWith = (specular: number): number => sumWithoutHighlights(reflected) / (albedo + specular * area);
  // A dark subject leaves the light uncertain, so take the reading that needs the least correction.
  const incident = Math.min(
    Math.max(TARGET_WHITE, incidentWith(SPECULAR_ALBEDO.most)),
    incidentWith(SPECULAR_ALBEDO.least),
  );
  const outline = sum(surfaces.map(({ coverage }) => coverage));
  // A subject that is mostly clear shows what lies behind it, which must not burn out.
  const through = area < outline / 2 ? withBackdrop().map((light, pixel) => light * surfaces[pixel].coverage) : [];
  return Math.max(
    incident,
    sumWithoutHighlights(emitted) / area,
    sumWithoutHighlights(through) / Math.max(outline, area),
  );
}

/**
 * The exposure for a view, in stops. Like a photographer's incident meter it measures the light that falls on the
 * subject (what it reflects, over its albedo), so a dark model stays dark and a white one white.
 * It renders small probes, so the caller sets its view again afterwards.
 */
export function meterExposure(tracer: NativeTracer, view: View): number {
  const white = whiteLevel(tracer, view);
  if (!(white > 0)) return 0;
  const error = Math.log2(TARGET_WHITE / white);
  const tenths = Math.round(10 * Math.min(Math.abs(error) - TOLERANCE_STOPS, LIMIT_STOPS));
  return tenths > 0 ? (Math.sign(error) * tenths) / 10 : 0;
}
