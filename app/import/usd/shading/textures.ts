// UsdUVTexture, and the nodes that give it coordinates.
import type { TextureSlot, WrapMode } from '../../../document/material';
import type { SideFiles } from '../../files/side-files';
import { NO_TRANSFORM, fromUpwardV, type TextureMap } from '../../material/material-request';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import { locateAsset } from '../open-layer';
import { inputNumbers, inputOf, inputText, shaderKind } from './network';

type UvTransform = TextureSlot['transform'];

const MOST_TRANSFORMS = 16;
const CHANNELS = ['outputs:r', 'outputs:g', 'outputs:b', 'outputs:a'];
const COLOR_SPACES = new Map<string | undefined, TextureSlot['colorSpace']>([
  ['raw', 'linear'],
  ['srgb', 'srgb'],
]);

/** One output of a texture. The numbers are for red, green and blue, or three times for a single channel. */
export interface TextureOutput {
  /** Absent if the node names no file. */
  map?: TextureMap;
  /** The primvar of its coordinates. Empty if it names none. */
  uvName: string;
  scale: number[];
  bias: number[];
  fallback: number[];
}

/** Scales, turns counter-clockwise and moves, before `outer` applies. */
async function throughTransform2d(node: Prim, [a, b, c, d, e, f]: UvTransform): Promise<UvTransform> {
  const [x, y] = await inputNumbers(node, 'scale', [1, 1]);
  const [u, v] = await inputNumbers(node, 'translation', [0, 0]);
  const [degrees] = await inputNumbers(node, 'rotation', [0]);
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
  const row = (p: number, q: number, r: number) =>
    [x * (p * cos + q * sin), y * (q * cos - p * sin), p * u + q * v + r] as const;
  return [...row(a, b, c), ...row(d, e, f)];
}

async function coordinatesOf(
  texture: Prim,
  ignore: (text: string) => void,
): Promise<{ uvName: string; transform: UvTransform }> {
  let transform: UvTransform = NO_TRANSFORM;
  let source = await inputOf(texture, 'st');
  for (let count = 0; source?.isOutput; count++) {
    const kind = shaderKind(source.prim);
    if (kind === 'UsdPrimvarReader') return { uvName: (await inputText(source.prim, 'varname')) ?? '', transform };
    if (kind !== 'UsdTransform2d' || count === MOST_TRANSFORMS) {
      ignore(`the node ${quote(source.prim.name)}, which gives a texture its coordinates, is not read`);
      break;
    }
    transform = await throughTransform2d(source.prim, transform);
    source = await inputOf(source.prim, 'in');
  }
  return { uvName: '', transform };
}

export async function readTexture(
  node: Prim,
  output: string,
  sideFiles: SideFiles,
  ignore: (text: string) => void,
): Promise<TextureOutput> {
  const channel = CHANNELS.indexOf(output);
  const picked = async (name: string, fallback: number[]): Promise<number[]> => {
    const values = await inputNumbers(node, name, fallback);
    return [0, 1, 2].map((i) => values[channel < 0 ? i : channel]);
  };
  const wrap = async (name: string): Promise<WrapMode> => {
    const mode = await inputText(node, name);
    if (mode === 'black') ignore(`the black border of ${quote(node.name)} is not shown: its edge is stretched instead`);
    return mode === 'black' ? 'clamp' : mode === 'clamp' || mode === 'mirror' ? mode : 'repeat';
  };
  const { uvName, transform } = await coordinatesOf(node, ignore);
  const result = {
    uvName,
    scale: await picked('scale', [1, 1, 1, 1]),
    bias: await picked('bias', [0, 0, 0, 0]),
    fallback: await picked('fallback', [0, 0, 0, 1]),
  };

  const file = await inputOf(node, 'file');
  const [reference, layer] = [file?.prim.text(file.attribute), file?.prim.layerOf(file.attribute)];
  if (!reference || !layer) return result;
  const colorSpace = COLOR_SPACES.get((await inputText(node, 'sourceColorSpace'))?.toLowerCase());
  const map: TextureMap = {
    images: [await locateAsset(reference, layer.path, sideFiles)],
    channel: Math.max(channel, 0),
    transform: fromUpwardV(transform),
    wrapU: await wrap('wrapS'),
    wrapV: await wrap('wrapT'),
    ...(colorSpace && { colorSpace }),
  };
  return { ...result, map };
}
