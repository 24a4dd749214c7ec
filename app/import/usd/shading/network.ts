// Follows the connections of a shading network.
import type { Prim } from '../compose/prim';
import type { Numbers } from '../layer';
import { splitProperty } from '../paths';

/** Far more than node graphs nest. It ends a loop of connections. */
const MOST_HOPS = 64;

/** A shader's output, or an attribute that holds a value. */
export interface Source {
  prim: Prim;
  attribute: string;
  isOutput: boolean;
}

/** Goes through the inputs and outputs of materials and node graphs. A connection that gives nothing leaves the value. */
export async function sourceOf(prim: Prim, attribute: string, hops = 0): Promise<Source | undefined> {
  if (prim.typeName === 'Shader' && attribute.startsWith('outputs:')) return { prim, attribute, isOutput: true };
  const connection = prim.targets(attribute).at(0);
  if (connection && hops < MOST_HOPS) {
    const [path, name] = splitProperty(connection);
    const other = await prim.find(path);
    const source = other && (await sourceOf(other, name, hops + 1));
    if (source) return source;
  }
  return prim.has(attribute) ? { prim, attribute, isOutput: false } : undefined;
}

export const inputOf = (shader: Prim, name: string): Promise<Source | undefined> => sourceOf(shader, `inputs:${name}`);

export async function inputText(shader: Prim, name: string): Promise<string | undefined> {
  const source = await inputOf(shader, name);
  return source?.prim.text(source.attribute);
}

/** As many numbers as `fallback` has. A single one stands for all. */
export function fitted(values: Numbers | undefined, fallback: number[]): number[] {
  return fallback.map((value, i) => values?.[values.length === 1 ? 0 : i] ?? value);
}

export async function inputNumbers(shader: Prim, name: string, fallback: number[]): Promise<number[]> {
  const source = await inputOf(shader, name);
  return fitted(source?.prim.numbers(source.attribute), fallback);
}

/** Such as "UsdUVTexture", also for MaterialX's copies of the preview nodes, and without a type's suffix. */
export function shaderKind(shader: Prim): string {
  const id = shader.text('info:id') ?? '';
  return /^(?:ND_)?(Usd[A-Za-z\d]+)/.exec(id)?.[1] ?? id;
}
