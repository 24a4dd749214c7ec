import { plainText } from '../../document/plain-text';
import type { Scene } from '../../document/scene';

/** "baseColor" as "base color". */
const spaced = (role: string): string => role.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Names each mesh after its first object, and each texture after its first use. Their own ids are hashes. */
export function itemNamesOf({ instances, materials }: Scene): Record<string, string> {
  const names: Record<string, string> = {};
  for (const { id, mesh } of instances) names[mesh] ??= plainText(id);
  for (const { id, name, textures } of materials) {
    for (const [role, { texture }] of Object.entries(textures)) {
      names[texture] ??= plainText(`${name || id}, ${spaced(role)}`);
    }
  }
  return names;
}
