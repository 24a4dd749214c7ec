import type { Material, TextureRole, TextureSlot } from '../../document/material';
import type { Image } from '../../import/cache-layout';
import { ALPHA, feedOf, keepsBytes, type Feed, type Packing } from './channels';
import { determinantOf, isSameMapping, isSheared, mappingOf, transformBetween } from './mapping';
import { excessOf, type Content, type TexturePlace } from './texture-places';

export interface Plan {
  packing: Packing;
  /** Set if this texture will do as it is. */
  unchanged?: string;
  /** The roles that read the same from the packed image, to within a byte's rounding. */
  exact: TextureRole[];
  /** The roles of which other programs get no detail. */
  lost: TextureRole[];
}

/** By the channel that each fills. */
function feedsOf(material: Material, role: TextureRole, slot: TextureSlot, content: Content): [number, Feed][] {
  if (typeof content === 'number') {
    return [[content, feedOf(slot, slot.channel, { invert: slot.invert, gain: excessOf(material, role) })]];
  }
  return [0, 1, 2].map((channel) => [
    channel,
    feedOf(slot, channel, {
      invert: content === 'normal' && channel === 1 && slot.invert,
      gain: excessOf(material, role, channel),
      encodeSrgb: content === 'color',
    }),
  ]);
}

/** How a material's textures become the one that glTF has in `place`. Null if it has none for that. */
export function planPacking(
  material: Material,
  place: TexturePlace,
  sizeOf: (texture: string) => Omit<Image, 'texels'>,
): Plan | null {
  const roles = (Object.entries(place.roles) as [TextureRole, Content][]).filter(
    ([role]) => role !== 'opacity' || material.alphaMode !== 'opaque',
  );
  const filled = roles.flatMap(([role, content]) => {
    const slot = material.textures[role];
    return slot ? { role, content, slot, ...sizeOf(slot.texture) } : [];
  });
  if (filled.length === 0) return null;

  // The image that repeats least leads, since its tile holds whole tiles of the other.
  const mappable = filled.filter(({ slot }) => transformBetween(filled[0].slot, slot));
  const repeats = (slot: TextureSlot): number => Math.abs(determinantOf(slot.transform)) || Infinity;
  const lead = mappable.reduce((best, each) => (repeats(each.slot) < repeats(best.slot) ? each : best)).slot;
  const [width, height] = (['width', 'height'] as const).map((side) => Math.max(...mappable.map((each) => each[side])));

  const feeds: (Feed | null)[] = [null, null, null, null];
  for (const { role, slot, content } of filled) {
    for (const [channel, feed] of feedsOf(material, role, slot, content)) feeds[channel] = feed;
  }
  const isInPlace = feeds.every(
    (feed, channel) =>
      !feed ||
      (feed.texture === lead.texture && feed.channel === channel && keepsBytes(feed) && isSameMapping(feed, lead)),
  );
  // A lone scalar fills the spare channels too. A grey map then comes out as it went in, and is stored once.
  const [[, first]] = roles;
  if (roles.length === 1 && typeof first === 'number' && first !== ALPHA) feeds.fill(feeds[first], 0, ALPHA);

  const isExact = (each: (typeof filled)[number]): boolean =>
    each.width === width && each.height === height && isSameMapping(each.slot, lead) && !isSheared(lead.transform);
  return {
    packing: { width, height, mapping: mappingOf(lead), feeds },
    // A role with no texture must read white, which only a new image is sure to.
    unchanged: isInPlace && filled.length === roles.length ? lead.texture : undefined,
    exact: filled.filter(isExact).map(({ role }) => role),
    lost: filled.filter((each) => !mappable.includes(each)).map(({ role }) => role),
  };
}
