import type { Compile, CompiledVariant, VariantRequest } from './compile-variant';

/** Each lets a scheduler, with its 512 registers a lane, hold more warps than the one before. */
const CAPS = [255, 168, 128, 96, 80, 72, 64, 56, 48, 40];

/**
 * Compiles a kernel under ever lower caps, for as long as it needs no stack frame. A specialised one starts at the cap of
 * the precompiled kernel. Any other would be that kernel again, so it starts under it.
 */
export async function compileUnderCaps(
  compile: Compile,
  request: Omit<VariantRequest, 'mostRegisters'>,
  precompiledRegisters: number,
  signal: AbortSignal,
): Promise<CompiledVariant[]> {
  const under = (registers: number) => CAPS.find((cap) => cap < registers);
  const variants: CompiledVariant[] = [];
  let cap = request.isFused ? under(precompiledRegisters) : CAPS.findLast((each) => each >= precompiledRegisters);
  while (cap !== undefined) {
    const variant = await compile({ ...request, mostRegisters: cap }, signal);
    if (variant.stackBytes > 0) break;
    variants.push(variant);
    cap = under(Math.min(cap, variant.registers));
  }
  return variants;
}
