import type { TextureRole } from '../../document/material';
import type { TextureMap } from '../material/material-request';
import type { GltfTextureInfo } from './schema';

export const [GREEN, BLUE, ALPHA] = [1, 2, 3];

/** One slot's use of a texture. `info` is undefined where the material leaves the slot empty. */
export interface TextureUse extends Omit<TextureMap, 'images'> {
  info: GltfTextureInfo | undefined;
}

export type TextureUses = Partial<Record<TextureRole, TextureUse>>;

export const filledSlots = (uses: TextureUses) =>
  Object.entries(uses).flatMap(([role, { info, ...use }]) => (info ? [{ role: role as TextureRole, info, use }] : []));
