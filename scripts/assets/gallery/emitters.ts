import { type BufferGeometry, Color, PlaneGeometry, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { flutedBottle } from '../showcase/vessels';
import { ball, Stage } from './stage';

const [COLUMNS, ROWS] = [200, 25];
const TILE_METRES = 0.0045;

/** A tile of a ribbon that waves round the back of the scene. All its corners read one point of the texture. */
function tile(along: number, across: number): BufferGeometry {
  const angle = 4.2 * (along - 0.5);
  const height =
    0.17 + 0.055 * Math.sin(15 * along + 2.2 * across) + (across - 0.5) * (0.17 + 0.06 * Math.cos(11 * along));
  const inwards = new Vector3(-Math.sin(angle), 0, Math.cos(angle));
  const square = new PlaneGeometry(TILE_METRES, TILE_METRES).lookAt(inwards);
  for (let corner = 0; corner < 4; corner++) square.getAttribute('uv').setXY(corner, along, across);
  return square.translate(-0.5 * inwards.x, height, -0.5 * inwards.z);
}

/** 10,000 emissive triangles are the only light. */
export async function emitters(): Promise<Uint8Array> {
  const stage = new Stage();
  stage.add('Floor', new PlaneGeometry(8, 8).rotateX(-Math.PI / 2), { color: '#55555a', roughness: 0.22 });
  const tiles = Array.from({ length: COLUMNS * ROWS }, (_, at) =>
    tile(((at % COLUMNS) + 0.5) / COLUMNS, (Math.floor(at / COLUMNS) + 0.5) / ROWS),
  );
  const hues = await stage.painted(128, (u, v) => new Color().setHSL(0.3 + u - 0.1 * v, 1, 0.62).toArray());
  const ribbon = stage.add('Ribbon', mergeGeometries(tiles), { color: '#000000', roughness: 1, glow: 12 });
  ribbon.setEmissiveTexture(hues).setDoubleSided(true);
  stage.add('Steel', ball(0.085), { metal: true, color: '#e2e4e6', roughness: 0.04 }, [0, 0, 0]);
  stage.add('Bottle', flutedBottle(0.22, '#efeae0', '#efeae0'), { roughness: 0.25 }, [-0.2, 0, -0.08]);
  stage.add('Chalk', ball(0.05), { color: '#f0f0f0', roughness: 1 }, [0.18, 0, -0.03]);
  return stage.shoot([0, 0.27, 1.2], [0, 0.1, -0.1], 20);
}
