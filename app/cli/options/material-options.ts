// What --material does to a scene.
import type { Command } from 'commander';
import { namePattern } from '../../document/edits/name-paths';
import { REFERENCES_PATH } from '../../document/edits/references';
import { presetValues, suits } from '../../document/edits/presets';
import { LAYER_DEFAULTS, PLAIN_VALUES, type Material } from '../../document/material';
import { plainText } from '../../document/plain-text';
import type { Scene } from '../../document/scene';
import { materialUse } from '../../document/shapes';
import { withLongestRadius } from '../../document/subsurface';
import { scale } from '../../document/vector-math';
import { parseMaterial, type MaterialFlag } from './material-flag';

export interface MaterialFlags {
  material?: MaterialFlag[];
}

export function addMaterialOptions(command: Command): Command {
  return command
    .optionsGroup('Materials:')
    .option(
      '--material <preset:key=value>',
      'a preset, values or both, such as skin:name=Face or melanin=0.3; may be repeated',
      parseMaterial,
    );
}

function isMeant(scene: Scene, { id, name }: Material, { preset, name: pattern }: MaterialFlag): boolean {
  if (id.startsWith(REFERENCES_PATH)) return false;
  if (pattern !== undefined) return namePattern(pattern)(name);
  return !preset || suits(preset, materialUse(scene, id).shapes);
}

function restyled(scene: Scene, own: Material, { preset, values, subsurfaceScale }: MaterialFlag): Material {
  const { absorption, subsurfaceRadius } = values;
  const material: Material = {
    ...(preset ? { id: own.id, name: own.name, ...PLAIN_VALUES, ...presetValues(preset, own), textures: {} } : own),
    ...values,
    ...(absorption && { absorption: scale(absorption, 1 / scene.metresPerUnit) }),
    ...(subsurfaceRadius && { subsurfaceRadius: scale(subsurfaceRadius, scene.metresPerUnit) }),
  };
  if (subsurfaceScale === undefined) return material;
  const metres = subsurfaceScale * materialUse(scene, own.id).sizeMetres;
  const radii = material.subsurfaceRadius ?? LAYER_DEFAULTS.subsurfaceRadius;
  return { ...material, subsurfaceRadius: withLongestRadius(radii, metres) };
}

/** The flags apply in turn. It warns of one that finds no material. */
export function withMaterials(scene: Scene, flags: MaterialFlags, warn: (warning: string) => void): Scene {
  return (flags.material ?? []).reduce((before, flag) => {
    const materials = before.materials.map((own) => (isMeant(before, own, flag) ? restyled(before, own, flag) : own));
    if (materials.every((material, at) => material === before.materials[at])) {
      const lack = flag.name === undefined ? 'nothing in the scene suits it' : `no material is named "${flag.name}"`;
      warn(plainText(`A --material flag has no effect, since ${lack}.`));
    }
    return { ...before, materials };
  }, scene);
}
