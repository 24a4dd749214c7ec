// Short ways to write the materials of glTF's extensions.
import type { Document, ExtensionProperty, Material } from '@gltf-transform/core';
import {
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsDiffuseTransmission,
  KHRMaterialsDispersion,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsIridescence,
  KHRMaterialsSheen,
  KHRMaterialsTransmission,
  KHRMaterialsVolume,
} from '@gltf-transform/extensions';
import { Color } from 'three';
import type { Vec3 } from '../../../app/document/vector';

/** Colours are sRGB, as #RRGGBB. */
export interface Surface {
  color?: string;
  roughness?: number;
  metal?: boolean;
  /** Highlights stretch along v, as across grooves that follow u. */
  anisotropy?: number;
  /** Thin-walled, unless it has a `solid`. */
  clear?: boolean;
  /** White light turns to `tint` over `metres`. */
  solid?: { ior: number; tint?: string; metres?: number; dispersion?: number };
  /** The roughness of a clear coat. */
  coat?: number;
  sheen?: string;
  /** The colour of the light that scatters through. */
  translucent?: string;
  film?: { ior: number; nanometres: number };
  glow?: number;
}

const TRANSLUCENT_SHARE = 0.6;

export function linear(srgbHex: string): Vec3 {
  const { r, g, b } = new Color(srgbHex);
  return [r, g, b];
}

function* volumeLayers(document: Document, solid: NonNullable<Surface['solid']>): Generator<ExtensionProperty> {
  const { ior, tint = '#ffffff', metres = 1, dispersion } = solid;
  const volume = document.createExtension(KHRMaterialsVolume).createVolume().setThicknessFactor(1);
  yield volume.setAttenuationColor(linear(tint)).setAttenuationDistance(metres);
  yield document.createExtension(KHRMaterialsIOR).createIOR().setIOR(ior);
  if (dispersion) yield document.createExtension(KHRMaterialsDispersion).createDispersion().setDispersion(dispersion);
}

function* layers(document: Document, surface: Surface): Generator<ExtensionProperty> {
  const { anisotropy, clear, solid, coat, sheen, translucent, film, glow } = surface;
  if (anisotropy) {
    const layer = document.createExtension(KHRMaterialsAnisotropy).createAnisotropy();
    yield layer.setAnisotropyStrength(anisotropy).setAnisotropyRotation(Math.PI / 2);
  }
  if (clear || solid)
    yield document.createExtension(KHRMaterialsTransmission).createTransmission().setTransmissionFactor(1);
  if (solid) yield* volumeLayers(document, solid);
  if (coat !== undefined) {
    const layer = document.createExtension(KHRMaterialsClearcoat).createClearcoat();
    yield layer.setClearcoatFactor(1).setClearcoatRoughnessFactor(coat);
  }
  if (sheen) {
    const layer = document.createExtension(KHRMaterialsSheen).createSheen();
    yield layer.setSheenColorFactor(linear(sheen)).setSheenRoughnessFactor(0.35);
  }
  if (translucent) {
    const layer = document.createExtension(KHRMaterialsDiffuseTransmission).createDiffuseTransmission();
    yield layer.setDiffuseTransmissionFactor(TRANSLUCENT_SHARE).setDiffuseTransmissionColorFactor(linear(translucent));
  }
  if (film) {
    const layer = document.createExtension(KHRMaterialsIridescence).createIridescence().setIridescenceFactor(1);
    yield layer.setIridescenceIOR(film.ior).setIridescenceThicknessMaximum(film.nanometres);
  }
  if (glow)
    yield document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength().setEmissiveStrength(glow);
}

export function createSurface(document: Document, name: string, surface: Surface): Material {
  const { color = '#ffffff', roughness = 0, metal = false, glow } = surface;
  const material = document.createMaterial(name).setBaseColorFactor([...linear(color), 1]);
  material.setMetallicFactor(Number(metal)).setRoughnessFactor(roughness);
  if (glow) material.setEmissiveFactor([1, 1, 1]);
  for (const layer of layers(document, surface)) material.setExtension(layer.extensionName, layer);
  return material;
}
