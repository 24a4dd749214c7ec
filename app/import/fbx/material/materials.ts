import type { UvSet } from '../../../document/material';
import type { ImportContext } from '../../import-context';
import type { TextureMap } from '../../material/material-request';
import type { SceneBuilder } from '../../scene-builder';
import { quote } from '../../wording';
import type { FbxDocument, FbxObject, Link } from '../scene/fbx-document';
import { shadeBlender, shadeClassic } from './classic-shading';
import { Images } from './images';
import { PBR_SHADERS } from './pbr-shaders';
import { shadePbr } from './pbr-shading';
import { Shading } from './shading';
import { findTexture, isTexture } from './textures';

/** Maps that only stand in for light that the tracer finds itself. */
const BAKED_LIGHT = /ambient|[|_]ao_map|_cube$|brdf_lut$|^ReflectionColor$/i;

/** A material, before a mesh has said which UV sets its textures mean. */
export interface Look extends Pick<Shading, 'factors' | 'uses'> {
  name: string;
  /** The builder's ids, by the choice of UV sets. */
  ids: Map<string, string>;
}

export class Materials {
  private readonly images: Images;
  private readonly looks = new Map<FbxObject, Map<string, Look>>();

  constructor(
    private readonly document: FbxDocument,
    modelPath: string,
    private readonly builder: SceneBuilder,
    private readonly context: ImportContext,
  ) {
    this.images = new Images(document, modelPath, context.sideFiles);
  }

  /** `meshTextures` are those that a version 6 mesh lays over the material. */
  read(material: FbxObject, meshTextures: Link[] = []): Look {
    const versions = this.looks.get(material) ?? new Map<string, Look>();
    const key = JSON.stringify(meshTextures.map(({ object, property }) => [object.name, property]));
    const look = versions.get(key) ?? this.translate(material, meshTextures);
    this.looks.set(material, versions.set(key, look));
    return look;
  }

  idOf({ name, factors, uses, ids }: Look, uvSetNamed: (name: string) => UvSet): string {
    const maps = uses.map(({ role, map, uvName }): [string, TextureMap] => [
      role,
      { ...map, uvSet: uvSetNamed(uvName) },
    ]);
    const key = maps.map(([, { uvSet }]) => uvSet).join();
    const id = ids.get(key) ?? this.builder.addMaterial({ name, ...factors, maps: Object.fromEntries(maps) });
    ids.set(key, id);
    return id;
  }

  private translate(material: FbxObject, meshTextures: Link[]): Look {
    const name = material.name || 'material';
    const { fields, properties } = this.document.open(material);
    const report: Shading['report'] = (kind, text) => this.context.report.add(kind, { type: 'material', name }, text);
    const links = [...material.links.filter(({ object }) => isTexture(object)), ...meshTextures];
    const taken = new Set<FbxObject>();
    const texture: Shading['texture'] = (...names) => {
      const link = names.flatMap((name) => links.find(({ property }) => property === name) ?? []).at(0);
      if (!link) return undefined;
      taken.add(link.object);
      return findTexture(this.document, this.images, link.object, (text) => report('ignored', text));
    };

    const shading = new Shading(properties, texture, report);
    const shader = PBR_SHADERS.find(({ prefix, mark }) => properties.states(prefix + mark));
    if (shader) shadePbr(shading, this.context.choices.beforeLayers ? { ...shader, layers: undefined } : shader);
    else if (this.document.hasBlenderMaterials) shadeBlender(shading);
    else shadeClassic(shading, fields.text('ShadingModel').toLowerCase() === 'lambert');

    for (const { object, property } of links) {
      if (taken.has(object) || BAKED_LIGHT.test(property)) continue;
      report('ignored', `its texture on ${quote(property.slice(property.lastIndexOf('|') + 1))} is ignored`);
    }
    return { name, factors: shading.factors, uses: shading.uses, ids: new Map() };
  }
}
