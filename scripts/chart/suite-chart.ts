// A bar for each kernel in each scene of `tessera bench suite`. Each scene has a scale of its own.
import { summaryOf, type SceneRow, type SuiteReport } from '../../app/cli/bench/suite/suite-report';
import { kernelLabel } from '../../app/document/traversal-labels';
import { geometricMean } from '../../app/document/traversal-result';

const MARGIN = 16;
const LABEL_WIDTH = 178;
const COLUMN_WIDTH = 140;
/** The rest of a column holds the bar's figure. */
const LONGEST_BAR = 76;
const ROW_HEIGHT = 22;
const BAR_HEIGHT = 14;
const FIRST_ROW_Y = 106;
const LEAST_WIDTH = 640;
const OPTIX = 'OptiX 9.0 (quoted)';

/** It paints its own background, so it can be read on a page of either theme, whichever the browser prefers. */
const STYLE = `
  text { font: 13px system-ui, sans-serif; fill: #1f2328 }
  .strong { font-weight: 600 } .title { font-size: 15px; font-weight: 600 } .note { font-size: 12px; fill: #59636e }
  .page { fill: #ffffff } .ours { fill: #0969da } .stack { fill: #bc6c25 } .other { fill: #9198a1 }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 } .note { fill: #9198a1 }
    .page { fill: #0d1117 } .ours { fill: #4493f8 } .stack { fill: #d9904a } .other { fill: #656c76 }
  }`;

const escaped = (words: string): string => words.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const text = (x: number, y: number, words: string, style?: string): string =>
  `<text x="${x}" y="${y}"${style ? ` class="${style}"` : ''}>${escaped(words)}</text>`;
const rowY = (row: number): number => FIRST_ROW_Y + row * ROW_HEIGHT;

/** Geometric means over the kinds of ray. */
function speedsOf({ traversal: { rays }, quoted }: SceneRow): Map<string, number> {
  const meanOf = (all: { megaraysPerSecond: number }[]) => geometricMean(all.map((one) => one.megaraysPerSecond));
  const speeds = new Map(
    rays[0].kernels.map(({ name }, row) => [name, meanOf(rays.map(({ kernels }) => kernels[row]))]),
  );
  return quoted ? speeds.set(OPTIX, meanOf(quoted.optix)) : speeds;
}

function barStyle(name: string): string {
  if (name.startsWith('stackless')) return 'ours';
  return name.endsWith('Stack') ? 'stack' : 'other';
}

function column(scene: SceneRow, x: number, names: string[]): string[] {
  const speeds = speedsOf(scene);
  const fastest = Math.max(...speeds.values());
  const bars = names.flatMap((name, row) => {
    const speed = speeds.get(name);
    if (speed === undefined) return text(x, rowY(row), '–', 'note');
    const width = Math.round((LONGEST_BAR * speed) / fastest);
    const figure = speed.toLocaleString(
      'en',
      speed < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
    );
    return [
      `<rect x="${x}" y="${rowY(row) - 12}" width="${width}" height="${BAR_HEIGHT}" class="${barStyle(name)}"/>`,
      text(x + width + 5, rowY(row), figure, row === 0 ? 'strong' : undefined),
    ];
  });
  const triangles = scene.triangles.toLocaleString('en', { notation: 'compact' });
  return [
    text(x, FIRST_ROW_Y - 40, scene.name[0].toUpperCase() + scene.name.slice(1), 'strong'),
    text(x, FIRST_ROW_Y - 24, `${triangles} triangles`, 'note'),
    ...bars,
    text(x, rowY(names.length) + 6, `${summaryOf([scene]).bestStack.toFixed(2)}×`, 'strong'),
  ];
}

export function suiteChart({ device, scenes }: Pick<SuiteReport, 'device' | 'scenes'>): string {
  const names = [...new Set(scenes.flatMap((scene) => [...speedsOf(scene).keys()]))];
  const width = Math.max(2 * MARGIN + LABEL_WIDTH + scenes.length * COLUMN_WIDTH, LEAST_WIDTH);
  const height = rowY(names.length + 2);
  const title = `Millions of rays a second on ${device.name}`;
  const overall = `${summaryOf(scenes).bestStack.toFixed(2)}× over all scenes. The best stack is chosen for each kind of ray.`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${escaped(title)}</title>`,
    `<style>${STYLE}\n</style>`,
    `<rect width="${width}" height="${height}" rx="6" class="page"/>`,
    text(MARGIN, 24, title, 'title'),
    text(MARGIN, 42, 'Geometric means of primary, diffuse and shadow rays. Each scene has its own scale.', 'note'),
    ...names.map((name, row) => text(MARGIN, rowY(row), kernelLabel(name), row === 0 ? 'strong' : undefined)),
    ...scenes.flatMap((scene, at) => column(scene, MARGIN + LABEL_WIDTH + at * COLUMN_WIDTH, names)),
    text(MARGIN, rowY(names.length) + 6, 'Stackless / best stack', 'strong'),
    text(MARGIN + LABEL_WIDTH, rowY(names.length + 1) + 6, overall, 'note'),
    '</svg>\n',
  ].join('\n');
}
