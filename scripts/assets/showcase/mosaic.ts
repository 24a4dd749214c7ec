// Sets tiles on surfaces. Every tile is an instance of one small mesh.
import type { Material } from '@gltf-transform/core';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { seededRandom } from '../random';
import type { Model, Placement } from './model';

/** Where a tile's centre lies. `width` runs `along`, and both sizes include the joint. */
export interface Seat {
  centre: Vector3;
  normal: Vector3;
  along: Vector3;
  width: number;
  height: number;
}

/** A tile's thickness over its width. */
export const TILE_THICKNESS = 0.3;
/** The share of a seat that the tile covers. */
const COVER = 0.95;
const TILE = mergeVertices(new RoundedBoxGeometry(1, 1, TILE_THICKNESS, 1, 0.08));

export class Mosaic {
  private readonly random = seededRandom(20_011);
  private readonly tiles = new Map<Material, Placement[]>();

  /** The shade at `tone`, from 0 to 1 along `shades`, give or take about one step. */
  pick(shades: Material[], tone: number): Material {
    const index = Math.round(tone * (shades.length - 1) + this.jitter(0.6) + this.jitter(0.6));
    return shades[Math.min(Math.max(index, 0), shades.length - 1)];
  }

  /** Sets a tile a little askew, as a hand would, so that neighbours catch different lights. */
  set({ centre, normal, along, width, height }: Seat, material: Material): void {
    const quarterTurns = Math.floor(4 * this.random());
    const [x, y] = quarterTurns % 2 ? [height, width] : [width, height];
    const frame = new Matrix4().makeBasis(along, new Vector3().crossVectors(normal, along), normal);
    const askew = new Euler(this.jitter(0.045), this.jitter(0.045), (quarterTurns * Math.PI) / 2 + this.jitter(0.035));
    const placements = this.tiles.get(material) ?? [];
    this.tiles.set(material, placements);
    placements.push({
      position: centre,
      rotation: new Quaternion().setFromRotationMatrix(frame).multiply(new Quaternion().setFromEuler(askew)),
      scale: new Vector3(x, y, Math.min(x, y)).multiplyScalar(COVER + this.jitter(0.02)),
    });
  }

  addTo(model: Model): void {
    for (const [material, placements] of this.tiles) {
      model.addInstances(`Tiles: ${material.getName()}`, TILE, material, placements);
    }
  }

  private jitter(reach: number): number {
    return reach * (2 * this.random() - 1);
  }
}
