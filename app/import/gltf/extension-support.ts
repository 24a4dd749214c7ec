import {
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSpecular,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { quote } from '../warnings';
import type { GltfHead } from './schema';

/** Read through glTF Transform. */
export const LIBRARY_EXTENSIONS = [
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSpecular,
  KHRTextureTransform,
];

/** Honoured, or with no bearing on the picture. */
const UNDERSTOOD = new Set<string>([
  ...LIBRARY_EXTENSIONS.map((extension) => extension.EXTENSION_NAME),
  'EXT_mesh_gpu_instancing',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_mesh_quantization',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_xmp',
  'KHR_xmp_json_ld',
]);

/** The scene makes sense without these, so it opens even if it requires one. Each says what the user will miss. */
const NOT_RENDERED = new Map([
  ['KHR_lights_punctual', 'Point, spot and directional lights are'],
  ['KHR_materials_anisotropy', 'Anisotropy is'],
  ['KHR_materials_clearcoat', 'Clearcoat is'],
  ['KHR_materials_diffuse_transmission', 'Diffuse transmission is'],
  ['KHR_materials_dispersion', 'Dispersion is'],
  ['KHR_materials_iridescence', 'Iridescence is'],
  ['KHR_materials_sheen', 'Sheen is'],
  ['KHR_materials_transmission', 'Transmission is'],
  ['KHR_materials_unlit', 'Unlit shading is'],
  ['KHR_materials_variants', 'Material variants other than the default are'],
  ['KHR_materials_volume', 'Volume absorption is'],
]);

/** Refuses a file that needs an unknown extension, and warns of each other one that has no effect. */
export function checkExtensions(head: GltfHead, warn: (text: string) => void): void {
  const unknown = head.extensionsRequired.filter((name) => !UNDERSTOOD.has(name) && !NOT_RENDERED.has(name));
  if (unknown.length > 0) {
    throw new Error(`it requires an extension that Tessera does not read: ${unknown.map(quote).join(', ')}`);
  }
  for (const name of [...head.extensionsUsed, ...head.extensionsRequired]) {
    const feature = NOT_RENDERED.get(name);
    if (feature) warn(`${feature} not rendered (${name}).`);
    else if (!UNDERSTOOD.has(name)) warn(`The extension ${quote(name)} is ignored.`);
  }
}
