import { linked, type FbxDocument, type FbxObject } from '../scene/fbx-document';

const TICKS_PER_SECOND = 46_186_158_000;
/** The unit that files may choose since version 7.7, with any TCDefinition but 127. */
const NEW_TICKS_PER_SECOND = 141_120_000;
const OLD_TIME_DEFINITION = 127;

/** One animation. Times are in seconds. */
export interface Stack {
  name: string;
  start: number;
  end: number;
  /** From the bottom up. */
  layers: FbxObject[];
}

export function ticksPerSecond({ header }: FbxDocument): number {
  const definition = header.inside('OtherFlags').number('TCDefinition') ?? OLD_TIME_DEFINITION;
  const isNew = (header.number('FBXHeaderVersion') ?? 0) >= 1004 && definition !== OLD_TIME_DEFINITION;
  return isNew ? NEW_TICKS_PER_SECOND : TICKS_PER_SECOND;
}

const hasCurves = (layer: FbxObject): boolean =>
  linked(layer, 'AnimationCurveNode').some(({ links }) => links.some(({ object }) => object.kind === 'AnimationCurve'));

/** Exporters write a stack even where nothing moves, and those are left out. */
export function readStacks(document: FbxDocument): Stack[] {
  const second = ticksPerSecond(document);
  return document.all('AnimationStack').flatMap((stack) => {
    const layers = linked(stack, 'AnimationLayer');
    if (!layers.some(hasCurves)) return [];
    const { properties } = document.open(stack);
    const span = properties.states('LocalStop') ? 'Local' : 'Reference';
    const [start, end] = ['Start', 'Stop'].map((side) => (properties.number(span + side) || 0) / second);
    return { name: stack.name, start, end, layers };
  });
}
