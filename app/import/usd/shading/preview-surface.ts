// What a UsdPreviewSurface means in our terms.
import type { TextureRole, UvSet } from '../../../document/material';
import type { Vec3 } from '../../../document/vector';
import { UV_NAMES } from '../../cache-layout';
import type { ImportContext } from '../../import-context';
import type { MaterialFactors, MaterialRequest, TextureMap } from '../../material/material-request';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import { fitted, inputNumbers, inputOf, inputText, shaderKind } from './network';
import { readTexture, type TextureOutput } from './textures';

export interface PreviewSurface {
  request: MaterialRequest;
  /** The primvars of its UV sets. */
  uvNames: string[];
  /** The primvar that replaces its base colour on a mesh that has it. */
  colorName?: string;
}

/** The reflectance at normal incidence that the default IOR gives. */
const DEFAULT_F0 = 0.04;
const UV_SETS = UV_NAMES.length;

/** How an input sets our factors, and its value if nothing gives it one. */
interface Input {
  name: string;
  role: TextureRole;
  fallback: number;
  factors: (value: number[]) => Partial<MaterialFactors>;
}

const SHARED_INPUTS: Input[] = [
  { name: 'diffuseColor', role: 'baseColor', fallback: 0.18, factors: (rgb) => ({ baseColor: rgb as Vec3 }) },
  { name: 'emissiveColor', role: 'emissive', fallback: 0, factors: (rgb) => ({ emission: rgb as Vec3 }) },
  { name: 'roughness', role: 'roughness', fallback: 0.5, factors: ([roughness]) => ({ roughness }) },
  { name: 'opacity', role: 'opacity', fallback: 1, factors: ([opacity]) => ({ opacity }) },
];
const METALLIC: Input = { name: 'metallic', role: 'metallic', fallback: 0, factors: ([metallic]) => ({ metallic }) };
const SPECULAR: Input = {
  name: 'specularColor',
  role: 'specularColor',
  fallback: 0,
  factors: (rgb) => ({ specularColor: rgb.map((f0) => f0 / DEFAULT_F0) as Vec3 }),
};
const COAT_INPUTS: Input[] = [
  { name: 'clearcoat', role: 'clearcoat', fallback: 0, factors: ([clearcoat]) => ({ clearcoat }) },
  {
    name: 'clearcoatRoughness',
    role: 'clearcoatRoughness',
    fallback: 0.01,
    factors: ([clearcoatRoughness]) => ({ clearcoatRoughness }),
  },
];

class SurfaceReader {
  private readonly maps: NonNullable<MaterialRequest['maps']> = {};
  private readonly uvNames: string[] = [];
  private colorName?: string;

  constructor(
    private readonly material: Prim,
    private readonly shader: Prim,
    private readonly context: ImportContext,
  ) {}

  async read(): Promise<PreviewSurface> {
    const { shader, maps } = this;
    const request: MaterialRequest = { name: this.material.name, maps };
    const [isSpecular] = await inputNumbers(shader, 'useSpecularWorkflow', [0]);
    await this.readInputs([...SHARED_INPUTS, isSpecular ? SPECULAR : METALLIC], request);
    if (!isSpecular) [request.ior] = await inputNumbers(shader, 'ior', [1.5]);
    request.normalScale = await this.readNormal();

    const [threshold] = await inputNumbers(shader, 'opacityThreshold', [0]);
    if (threshold > 0) Object.assign(request, { alphaMode: 'mask', alphaCutoff: threshold });
    else if (maps.opacity || request.opacity !== 1) request.alphaMode = 'blend';
    const { baseColor, opacity } = maps;
    if (baseColor && opacity?.channel === 3 && JSON.stringify(baseColor.images) === JSON.stringify(opacity.images)) {
      baseColor.alphaIsCoverage = true;
      Object.assign(opacity, { alphaIsCoverage: true, colorSpace: baseColor.colorSpace ?? 'srgb' });
    }

    if (await this.isInUse('clearcoat')) await this.readInputs(COAT_INPUTS, request);
    // It has one normal for all its lobes.
    if (request.clearcoat && maps.normal) {
      maps.clearcoatNormal = maps.normal;
      request.clearcoatNormalScale = request.normalScale;
    }
    if (await this.isInUse('displacement')) this.ignore('its displacement is not shown');
    return { request, uvNames: this.uvNames, colorName: this.colorName };
  }

  private readonly ignore = (text: string): void =>
    this.context.report.add('ignored', this.material.subject('material'), text);

  private addMap(role: TextureRole, uvName: string, map: TextureMap): void {
    if (!this.uvNames.includes(uvName) && this.uvNames.length < UV_SETS) this.uvNames.push(uvName);
    if (!this.uvNames.includes(uvName))
      this.ignore(`it uses over ${UV_SETS} UV sets, and the first stands in for ${quote(uvName)}`);
    this.maps[role] = { ...map, uvSet: Math.max(this.uvNames.indexOf(uvName), 0) as UvSet };
  }

  private async isInUse(name: string): Promise<boolean> {
    const source = await inputOf(this.shader, name);
    return Boolean(source?.isOutput || source?.prim.number(source.attribute, 0));
  }

  private async readInputs(inputs: Input[], request: MaterialRequest): Promise<void> {
    for (const input of inputs) Object.assign(request, input.factors(await this.readInput(input)));
  }

  /** Gives the input's value, or the factor for its texture. */
  private async readInput(input: Input): Promise<number[]> {
    const { name, fallback } = input;
    const source = await inputOf(this.shader, name);
    const own = fitted(this.shader.numbers(`inputs:${name}`), [fallback, fallback, fallback]);
    if (!source?.isOutput) return fitted(source?.prim.numbers(source.attribute), own);

    const kind = shaderKind(source.prim);
    if (kind === 'UsdUVTexture') {
      return this.applyTexture(
        input,
        await readTexture(source.prim, source.attribute, this.context.sideFiles, this.ignore),
        own,
      );
    }
    if (kind === 'UsdPrimvarReader' && input.role === 'baseColor')
      this.colorName = await inputText(source.prim, 'varname');
    else this.ignore(`the node ${quote(source.prim.name)}, which gives its ${name}, is not read`);
    return inputNumbers(source.prim, 'fallback', own);
  }

  /** A slot multiplies its image, or one minus a channel of it, by a factor. */
  private applyTexture(
    { name, role, factors }: Input,
    { map, uvName, scale, bias, fallback }: TextureOutput,
    own: number[],
  ): number[] {
    if (!map) return fallback;
    if (scale.every((factor) => factor === 0)) return bias;
    const isScalar = ['roughness', 'metallic', 'opacity', 'clearcoat', 'clearcoatRoughness'].includes(role);
    const invert = isScalar && scale[0] < 0;
    const atWhite = scale.map((factor, i) => factor + bias[i]);
    const [least, most] = invert ? [atWhite, bias] : [bias, atWhite];
    if (least.some((value) => Math.abs(value) > 1e-6))
      this.ignore(`the bias of its ${name} texture is only approximated`);
    this.addMap(role, uvName, { ...map, invert, fallback: factors(own) });
    return most;
  }

  /** Gives the map's strength. Its scale and bias only say how to unpack it, and which way green points. */
  private async readNormal(): Promise<number> {
    const source = await inputOf(this.shader, 'normal');
    if (!source?.isOutput) return 1;
    if (shaderKind(source.prim) !== 'UsdUVTexture') {
      this.ignore(`the node ${quote(source.prim.name)}, which gives its normal, is not read`);
      return 1;
    }
    const { map, uvName, scale, bias } = await readTexture(
      source.prim,
      source.attribute,
      this.context.sideFiles,
      this.ignore,
    );
    if (map) this.addMap('normal', uvName, { ...map, colorSpace: 'linear', invert: scale[0] * scale[1] < 0 });
    return bias[0] === 0 ? 1 : scale[0] / 2;
  }
}

export function readPreviewSurface(material: Prim, shader: Prim, context: ImportContext): Promise<PreviewSurface> {
  return new SurfaceReader(material, shader, context).read();
}
