import { join, parse } from 'node:path';
import { BUNDLED_LIGHTS } from '../../document/bundled-lights';
import { plainText } from '../../document/plain-text';
import type { WindowState } from '../../protocol/window-state';
import type { MainState } from './store';

/** An id is the file's path. */
export function environmentsOf({ assets, studioPath, ownLights, document }: MainState): WindowState['environments'] {
  const bundled = [studioPath, ...BUNDLED_LIGHTS.map((name) => join(assets, 'hdri', `${name}.exr`))];
  return [...bundled, ...ownLights].map((id) => {
    const name = plainText(parse(id).name);
    return {
      id,
      name: bundled.includes(id) ? name[0].toUpperCase() + name.slice(1) : name,
      isChosen: id === document.environmentPath,
    };
  });
}
