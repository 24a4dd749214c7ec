import { quote } from '../../wording';
import type { Channel } from './block';
import type { Part } from './layout';

/** The channels of a file that are shown, as indices into those of a part. */
export interface Picture {
  part: Part;
  /** Red, green and blue, which for grey are one channel; or luminance, red chroma and blue chroma. */
  colors: number[];
  isChroma: boolean;
  alpha?: number;
}

/** What the main layer is called, by renderers that name it. Blender's are "Composite.Combined" and "ViewLayer.Combined". */
const MAIN_LAYER = /(^|\.)(combined|beauty|rgba?|colou?r|image)\.$/;
const LONG_NAMES = new Map(Object.entries({ red: 'r', green: 'g', blue: 'b', alpha: 'a' }));
const CHROMA = ['y', 'ry', 'by'];
/** The best first. Vectors, such as normals, come as X, Y and Z. */
const COLOR_SETS = [['r', 'g', 'b'], CHROMA, ['x', 'y', 'z'], ['y', 'y', 'y']];

/** By layer, the index of each channel by its own name. All in lower case. */
function layersOf(channels: Channel[]): Map<string, Map<string, number>> {
  const layers = new Map<string, Map<string, number>>();
  channels.forEach(({ name }, index) => {
    const start = name.lastIndexOf('.') + 1;
    const [layer, own] = [name.slice(0, start).toLowerCase(), name.slice(start).toLowerCase()];
    layers.set(layer, (layers.get(layer) ?? new Map<string, number>()).set(LONG_NAMES.get(own) ?? own, index));
  });
  return layers;
}

/** With a rank: the lower, the likelier to be the file's picture. */
function picturesOf(part: Part): (Picture & { rank: number })[] {
  return [...layersOf(part.channels)].flatMap(([layer, channels]) => {
    const others = [...channels.keys()].filter((name) => name !== 'a');
    const known = COLOR_SETS.find((names) => names.every((name) => channels.has(name)));
    const [only] = others.length > 0 ? others : ['a'];
    if (!known && others.length > 1) return [];
    const colors = (known ?? [only, only, only]).map((name) => channels.get(name)!);
    const isColor = known === COLOR_SETS[0] || known === CHROMA;
    const rank = (isColor ? 0 : known ? 3 : 6) + (layer === '' ? 0 : MAIN_LAYER.test(layer) ? 1 : 2);
    return { part, colors, isChroma: known === CHROMA, alpha: channels.get('a'), rank };
  });
}

/** Colour comes before grey; then channels in no layer, a main layer, and the first part and layer. */
export function choosePicture(parts: Part[]): Picture {
  const flat = parts.filter((part) => !part.deep);
  if (flat.length === 0) throw new Error('it is a deep OpenEXR image, and only flat ones are read');
  const [best] = flat.flatMap(picturesOf).sort((a, b) => a.rank - b.rank);
  if (best) return best;
  const names = flat[0].channels.map(({ name }) => name).join(', ');
  throw new Error(`it has no RGB or grey picture among its channels, ${quote(names)}`);
}
