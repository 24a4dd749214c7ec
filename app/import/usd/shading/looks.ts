import type { Vec3 } from '../../../document/vector';
import type { ImportContext } from '../../import-context';
import type { MaterialFactors, MaterialRequest } from '../../material/material-request';
import type { SceneBuilder } from '../../scene-builder';
import type { Prim } from '../compose/prim';
import { interpolationOf, primvarOwner } from '../scene/primvars';
import { shaderKind, sourceOf } from './network';
import { readPreviewSurface, type PreviewSurface } from './preview-surface';

/** A material of the builder's, and what it needs from a mesh. */
export interface Look {
  material: string;
  /** The primvars of its UV sets. An empty name asks for the mesh's usual one. */
  uvNames: string[];
  /** The attribute that multiplies its base colour. */
  colorAttribute?: string;
  /** Only if no material is bound: what its display colour and opacity say. */
  displayed?: Partial<MaterialFactors>;
}

const SURFACE_OUTPUT = /^outputs:(\w+:)?surface$/;
const [DISPLAY_COLOR, DISPLAY_OPACITY] = ['primvars:displayColor', 'primvars:displayOpacity'];
const WHITE: Vec3 = [1, 1, 1];

/** Turns bound materials and display colours into the builder's materials, each once. */
export class Looks {
  private readonly surfaces = new Map<string, PreviewSurface | null>();
  private readonly ids = new Map<string, string>();

  constructor(
    private readonly builder: SceneBuilder,
    private readonly context: ImportContext,
  ) {}

  async of(mesh: Prim, material: Prim | undefined): Promise<Look> {
    const surface = material && (await this.surfaceOf(material));
    if (!surface) return this.displayLook(mesh);
    const { uvNames, colorName } = surface;
    const request = { ...surface.request };
    // Sides matter only to what glows, so other materials need no second copy.
    if (request.emission?.some(Boolean))
      request.doubleSided = mesh.number('doubleSided', mesh.typeName === 'Plane' ? 1 : 0) !== 0;
    const colorAttribute = colorName && primvarOwner(mesh, `primvars:${colorName}`) && `primvars:${colorName}`;
    if (!colorAttribute) return { material: this.idOf(request), uvNames };
    return { material: this.idOf({ ...request, baseColor: WHITE }), uvNames, colorAttribute };
  }

  private displayLook(mesh: Prim): Look {
    const displayed: Partial<MaterialFactors> = {};
    const idOf = (factors: Partial<MaterialFactors>): string => this.idOf({ name: 'Display colour', ...factors });
    const opacityOwner = primvarOwner(mesh, DISPLAY_OPACITY);
    const opacities = opacityOwner?.numbers(DISPLAY_OPACITY) ?? new Float32Array();
    if (opacities.some((opacity) => opacity !== opacities[0])) {
      this.context.report.add('ignored', mesh.subject('mesh'), 'its display opacity varies, and is not shown');
    } else if (opacities[0] < 1) Object.assign(displayed, { opacity: opacities[0], alphaMode: 'blend' });

    const owner = primvarOwner(mesh, DISPLAY_COLOR);
    const colors = owner?.numbers(DISPLAY_COLOR);
    if (!owner || !colors || colors.length < 3) {
      return {
        material: displayed.alphaMode ? idOf(displayed) : this.builder.defaultMaterial(),
        uvNames: [],
        displayed,
      };
    }
    if (colors.length === 3 && interpolationOf(owner, DISPLAY_COLOR) === 'constant') {
      displayed.baseColor = [...colors] as Vec3;
      return { material: idOf(displayed), uvNames: [], displayed };
    }
    const material = displayed.alphaMode
      ? idOf({ ...displayed, baseColor: WHITE })
      : this.builder.defaultMaterial(true);
    return { material, uvNames: [], colorAttribute: DISPLAY_COLOR, displayed };
  }

  private idOf(request: MaterialRequest): string {
    const key = JSON.stringify(request);
    const id = this.ids.get(key) ?? this.builder.addMaterial(request);
    this.ids.set(key, id);
    return id;
  }

  private async surfaceOf(material: Prim): Promise<PreviewSurface | null> {
    const { key } = material;
    if (!this.surfaces.has(key)) this.surfaces.set(key, await this.readSurface(material));
    return this.surfaces.get(key) ?? null;
  }

  /** The output for all renderers is tried first. */
  private async readSurface(material: Prim): Promise<PreviewSurface | null> {
    const outputs = material.propertyNames().filter((name) => SURFACE_OUTPUT.test(name));
    for (const output of outputs.sort((a, b) => a.length - b.length)) {
      const source = await sourceOf(material, output);
      if (source && shaderKind(source.prim) === 'UsdPreviewSurface')
        return readPreviewSurface(material, source.prim, this.context);
    }
    const text = 'it has no UsdPreviewSurface, and other shading networks are not read';
    this.context.report.add('ignored', material.subject('material'), text);
    return null;
  }
}
