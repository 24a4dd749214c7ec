import { LatheGeometry, Path } from 'three';
import { ball, Stage } from './stage';

const GOLD_ROUGHNESSES = [0.02, 0.12, 0.22, 0.34, 0.48, 0.65];

/** A low dome. Its tangents run round the axis, so anisotropy looks like the marks of a lathe. */
function knob(radius: number): LatheGeometry {
  const outline = new Path()
    .moveTo(radius, 0)
    .lineTo(radius, 0.2 * radius)
    .absellipse(0, 0.25 * radius, radius, 0.65 * radius, 0, Math.PI / 2);
  const geometry = new LatheGeometry(outline.getPoints(16), 96);
  geometry.normalizeNormals();
  return geometry;
}

export function metals(): Promise<Uint8Array> {
  const stage = new Stage();
  stage.addSweep({ color: '#4a5563', roughness: 0.45 });
  GOLD_ROUGHNESSES.forEach((roughness, index) => {
    const x = 0.15 * (index - 2.5);
    stage.add(`Gold ${index + 1}`, ball(0.066), { metal: true, color: '#ffdb93', roughness }, [x, 0, -0.07]);
    const steel = { metal: true, color: '#dfe2e6', roughness: 0.2, anisotropy: 0.18 * index };
    stage.add(`Steel ${index + 1}`, knob(0.058), steel, [0.93 * x, 0, 0.13]);
  });
  return stage.shoot([0, 0.85, 1.7], [0, 0.04, 0.02], 11.8);
}
