import type { Material } from '../../app/document/material';
import { useRenderState } from '../store/render-store';
import { useWindowState } from '../store/window-store';
import { Thumbnail } from '../widgets/Thumbnail';

/** None can be traced before the scene's first frame. */
const useIsReady = () => useRenderState((state) => state.frame !== null);

export function MaterialSwatch({ material, isUrgent }: { material: Material; isUrgent?: boolean }) {
  const isReady = useIsReady();
  // A map of the user's can change on disk under the same name.
  const mapsVersion = useWindowState(({ scene }) => scene?.mapsVersion);
  const hasMaps = Object.keys(material.textures).length > 0;
  const version = JSON.stringify([material, hasMaps && mapsVersion]);
  return (
    <Thumbnail
      isUrgent={isUrgent}
      version={isReady ? version : null}
      load={() => window.tessera.swatch({ id: material.id })}
    />
  );
}

export function PresetSwatch({ preset }: { preset: string }) {
  return (
    <Thumbnail version={useIsReady() ? `preset ${preset}` : null} load={() => window.tessera.swatch({ preset })} />
  );
}
