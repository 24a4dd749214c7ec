// The palette: blues, ivory and gold, on black.
import type { Document, Material } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength, KHRMaterialsSpecular } from '@gltf-transform/extensions';
import { Color } from 'three';
import { glazeNormals, hammeredNormals, lampGlow, marbleColors } from './textures';

export type Materials = Awaited<ReturnType<typeof createMaterials>>;

export async function createMaterials(document: Document) {
  const texture = (name: string, mimeType: string, image: Buffer) =>
    document.createTexture(name).setMimeType(mimeType).setImage(image);
  const ripple = texture('Glaze ripple', 'image/png', await glazeNormals());
  const dents = texture('Hammer dents', 'image/png', await hammeredNormals());
  const veins = texture('Marble veins', 'image/jpeg', await marbleColors());

  const dielectric = (name: string, srgbHex: string, roughness: number): Material => {
    const { r, g, b } = new Color(srgbHex);
    return document
      .createMaterial(name)
      .setBaseColorFactor([r, g, b, 1])
      .setMetallicFactor(0)
      .setRoughnessFactor(roughness);
  };
  const metal = (name: string, srgbHex: string, roughness: number) =>
    dielectric(name, srgbHex, roughness).setMetallicFactor(1);
  const glazes = (name: string, roughness: number, shades: string[]) =>
    shades.map((shade, index) => dielectric(`${name} ${index + 1}`, shade, roughness).setNormalTexture(ripple));
  const specular = (factor: number) =>
    document.createExtension(KHRMaterialsSpecular).createSpecular().setSpecularFactor(factor);
  const glow = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength().setEmissiveStrength(7);

  return {
    /** From midnight to pale turquoise. */
    blues: glazes('Blue glaze', 0.14, ['#0b1c3d', '#0e2c58', '#0f4172', '#125a85', '#1a7893', '#3a9aa3', '#86c2bd']),
    ivories: glazes('Ivory glaze', 0.26, ['#c4baa4', '#d5ccb8', '#e2dbca']),
    golds: [
      metal('Gold leaf 1', '#f2c672', 0.36).setNormalTexture(ripple),
      metal('Gold leaf 2', '#fad488', 0.3).setNormalTexture(ripple),
      metal('Gold leaf 3', '#ffdf9e', 0.24).setNormalTexture(ripple),
    ],
    grout: dielectric('Grout', '#34322f', 0.9).setExtension(KHRMaterialsSpecular.EXTENSION_NAME, specular(0.2)),
    marble: dielectric('Black marble', '#ffffff', 0.2).setBaseColorTexture(veins),
    porcelain: dielectric('Porcelain', '#ffffff', 0.16),
    satinBrass: metal('Satin brass', '#eccb8c', 0.34),
    hammeredBrass: metal('Hammered brass', '#f3cd8b', 0.24).setNormalTexture(dents),
    steel: metal('Polished steel', '#e2e4e6', 0.06),
    copper: metal('Blasted copper', '#f0b295', 0.42),
    lamp: dielectric('Lamp', '#8a6a40', 0.15)
      .setEmissiveFactor([1, 1, 1])
      .setEmissiveTexture(texture('Lamp glow', 'image/png', await lampGlow()))
      .setExtension(KHRMaterialsEmissiveStrength.EXTENSION_NAME, glow),
  };
}
