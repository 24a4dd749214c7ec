// What the gallery's scenes are built on. Lengths are in metres, things stand on y = 0, and cameras look towards -Z.
import type { Material, Texture } from '@gltf-transform/core';
import { type Iridescence, KHRLightsPunctual } from '@gltf-transform/extensions';
import { type BufferGeometry, MathUtils, PerspectiveCamera, PlaneGeometry, SphereGeometry, Vector3 } from 'three';
import type { Vec3 } from '../../../app/document/vector';
import { Model } from '../showcase/model';
import { paint } from '../showcase/textures';
import { createSurface, linear, type Surface } from './surfaces';

/** It rests on y = 0. */
export const ball = (radius: number): BufferGeometry => new SphereGeometry(radius, 64, 32).translate(0, radius, 0);

interface Lamp {
  color: string;
  intensity: number;
  at: Vec3;
  /** It makes a spot. */
  cone?: { to: Vec3; degrees: number };
}

export class Stage {
  private readonly model = new Model();

  /** Returns its material, which takes the thing's name. */
  add(name: string, geometry: BufferGeometry, surface: Surface, at: Vec3 = [0, 0, 0]): Material {
    const material = createSurface(this.model.document, name, surface);
    this.model.add(name, geometry, material, new Vector3(...at));
    return material;
  }

  texture(png: Buffer): Texture {
    return this.model.document.createTexture().setMimeType('image/png').setImage(png);
  }

  /** `encodedRgb` is sRGB for a colour, from 0 to 1. */
  async painted(size: number, encodedRgb: (u: number, v: number) => number[]): Promise<Texture> {
    return this.texture(await paint(size, encodedRgb).png().toBuffer());
  }

  /** `thickness` is 0 for the film's thinnest, and 1 for its thickest. */
  async varyFilm(material: Material, thickness: (u: number, v: number) => number): Promise<void> {
    const texture = await this.painted(128, (u, v) => Array<number>(3).fill(thickness(u, v)));
    material.getExtension<Iridescence>('KHR_materials_iridescence')!.setIridescenceThicknessTexture(texture);
  }

  /** A photographer's sweep: a floor that curves up into a wall. Its texture repeats every `tileMetres`. */
  addSweep(surface: Surface, tileMetres = 1): Material {
    const [flatUntil, radius] = [0.25, 0.35];
    const sheet = new PlaneGeometry(5, 3, 1, 120).translate(0, 0.3, 0);
    const [positions, uvs] = [sheet.getAttribute('position'), sheet.getAttribute('uv')];
    for (let vertex = 0; vertex < positions.count; vertex++) {
      const [x, along] = [positions.getX(vertex), positions.getY(vertex)];
      const angle = MathUtils.clamp((along - flatUntil) / radius, 0, Math.PI / 2);
      const risen = Math.max(along - flatUntil - (radius * Math.PI) / 2, 0);
      positions.setXYZ(
        vertex,
        x,
        radius * (1 - Math.cos(angle)) + risen,
        -Math.min(along, flatUntil) - radius * Math.sin(angle),
      );
      uvs.setXY(vertex, x / tileMetres, along / tileMetres);
    }
    sheet.computeVertexNormals();
    return this.add('Sweep', sheet, surface);
  }

  addLamp(name: string, { color, intensity, at, cone }: Lamp): void {
    const { document } = this.model;
    const light = document
      .createExtension(KHRLightsPunctual)
      .createLight(name)
      .setType(cone ? 'spot' : 'point');
    const node = document.createNode(name).setTranslation(at);
    node.setExtension(KHRLightsPunctual.EXTENSION_NAME, light.setColor(linear(color)).setIntensity(intensity));
    if (cone) {
      const aim = new PerspectiveCamera();
      aim.position.set(...at);
      aim.lookAt(...cone.to);
      node.setRotation(aim.quaternion.toArray());
      const angle = MathUtils.degToRad(cone.degrees / 2);
      light.setOuterConeAngle(angle).setInnerConeAngle(angle / 2);
    }
    document.getRoot().getDefaultScene()!.addChild(node);
  }

  /** A GLB with this camera. */
  shoot(from: Vec3, at: Vec3, fovDegrees: number): Promise<Uint8Array> {
    this.model.addCamera(new Vector3(...from), new Vector3(...at), fovDegrees);
    return this.model.toGlb();
  }
}
