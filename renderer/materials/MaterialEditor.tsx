import { ClipboardCopy, ClipboardPaste, Images, RotateCcw, Split, Trash2 } from 'lucide-react';
import { LAYER_DEFAULTS, type Material } from '../../app/document/material';
import type { MaterialUse } from '../../app/document/shapes';
import { keyOf } from '../../app/protocol/commands';
import { edit, useSceneState } from '../store/scene-store';
import { run, useWindowState } from '../store/window-store';
import { IconButton } from '../widgets/IconButton';
import { EditedContext } from './editing';
import { Parameters } from './Parameters';
import { MaterialSwatch } from './Swatch';

/** Such a material is edited as a mesh's. */
const ON_NO_OBJECT: MaterialUse = { shapes: ['triangles'], hasHeat: false, sizeMetres: 0 };

export function MaterialEditor({ material }: { material: Material }) {
  const { id, name } = material;
  const own = useSceneState(({ edits }) => edits.materials.find((one) => one.id === id));
  const isOfSelection = useSceneState(({ selection }) => selection.materials.includes(id));
  const use = useSceneState(({ selection }) => (selection.use?.shapes.length ? selection.use : ON_NO_OBJECT));
  const isClay = useSceneState(({ edits }) => edits.clay);
  const canPaste = useWindowState((state) => state.hasCopiedMaterial);
  const isAdded = own?.name !== undefined;
  return (
    <section className="material-editor" aria-label="Material editor" data-material={id}>
      <header>
        <MaterialSwatch material={material} isUrgent />
        <div>
          <h2 title={name}>{name || 'Unnamed'}</h2>
          <p className={isClay ? 'note problem' : 'note'}>
            {isClay
              ? 'Clay hides it just now'
              : isAdded
                ? 'Added here'
                : own
                  ? 'Changed from the file'
                  : 'As in the file'}
          </p>
          <div className="material-actions">
            <IconButton
              label="Copy the material"
              icon={<ClipboardCopy />}
              shortcut={keyOf('copy-material')}
              onClick={() => run('copy-material')}
            />
            <IconButton
              label="Paste onto the material"
              icon={<ClipboardPaste />}
              shortcut={keyOf('paste-material')}
              disabled={!canPaste}
              onClick={() => run('paste-material')}
            />
            <IconButton
              label="Load a texture set"
              icon={<Images />}
              onClick={() => void window.tessera.chooseMaps({ id })}
            />
            <IconButton
              label="Give the selection a copy of its own"
              icon={<Split />}
              disabled={!isOfSelection}
              onClick={() => edit({ type: 'split-material', id })}
            />
            <IconButton
              label={isAdded ? 'Remove the material' : 'Reset to the file’s material'}
              icon={isAdded ? <Trash2 /> : <RotateCcw />}
              disabled={!own}
              onClick={() => edit({ type: 'reset-material', id })}
            />
          </div>
        </div>
      </header>
      <EditedContext key={id} value={{ material: { ...LAYER_DEFAULTS, ...material }, own: own ?? { id }, use }}>
        <Parameters />
      </EditedContext>
    </section>
  );
}
