import type { Subject } from '../../document/report';
import type { Report } from '../report';
import { quote } from '../wording';
import type { GltfHead } from './schema';

/** Honoured, or with no bearing on the picture. */
const UNDERSTOOD = new Set([
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_animation_pointer',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_anisotropy',
  'KHR_materials_clearcoat',
  'KHR_materials_diffuse_transmission',
  'KHR_materials_dispersion',
  'KHR_materials_emissive_strength',
  'KHR_materials_ior',
  'KHR_materials_iridescence',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_sheen',
  'KHR_materials_specular',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_materials_volume',
  'KHR_materials_volume_scatter',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
  'KHR_xmp',
  'KHR_xmp_json_ld',
]);

/** The scene makes sense without these, so it opens even if it requires one. Each says what the user will miss. */
const NOT_RENDERED = new Map([
  ['KHR_materials_common', 'Phong, Blinn and Lambert shading is'],
  ['KHR_technique_webgl', 'custom shaders are'],
  ['KHR_techniques_webgl', 'custom shaders are'],
]);

export function checkRequiredExtensions(head: GltfHead): void {
  const unknown = head.extensionsRequired.filter((name) => !UNDERSTOOD.has(name) && !NOT_RENDERED.has(name));
  if (unknown.length > 0) {
    throw new Error(`it requires an extension that Tessera does not read: ${unknown.map(quote).join(', ')}`);
  }
}

/** Reports the extensions that have no effect. */
export class IgnoredExtensions {
  private readonly reported = new Set<string>();

  constructor(private readonly report: Report) {}

  reportOn(subject: Subject, extensions: object = {}): void {
    for (const name of Object.keys(extensions)) this.add(subject, name);
  }

  /** What the file declares and nothing shown was found to have goes against the file. */
  reportRest({ extensionsUsed, extensionsRequired }: GltfHead): void {
    for (const name of [...extensionsUsed, ...extensionsRequired]) {
      if (!this.reported.has(name)) this.add(this.report.file, name);
    }
  }

  private add(subject: Subject, name: string): void {
    if (UNDERSTOOD.has(name)) return;
    this.reported.add(name);
    const feature = NOT_RENDERED.get(name);
    const text = feature ? `${feature} not rendered (${name})` : `the extension ${quote(name)} is ignored`;
    this.report.add('ignored', subject, text);
  }
}
