import type { ReadChoices } from '../document/model';
import type { Description } from './imported-model';
import { quote } from './wording';

const CHOICES_LISTED = 12;

/** Refuses a scene, an animation or a variant that the file does not offer. */
export function checkChoices({ scene, animation, variant }: ReadChoices, offered: Description): void {
  const checkIndex = (noun: string, index: number | undefined, count: number): void => {
    if (index === undefined || index < count) return;
    throw new Error(`it has no ${noun} ${index}: it has ${count === 0 ? 'none' : `${count}, numbered from 0`}`);
  };
  checkIndex('scene', scene, Math.max(offered.scenes.length, 1));
  checkIndex('animation', animation, offered.animations.length);
  if (variant !== undefined && !offered.variants.includes(variant)) {
    const known = offered.variants.slice(0, CHOICES_LISTED).map(quote).join(', ');
    throw new Error(`it has no material variant ${quote(variant)}: it has ${known || 'none'}`);
  }
}
