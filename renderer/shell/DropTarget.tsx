import { useEffect, useState } from 'react';
import { fileExtension, fileKind, PROJECT_EXTENSION } from '../../app/document/file-kinds';
import { TEXTURE_ROLES } from '../../app/document/material';
import type { OpenMode } from '../../app/protocol/window-calls';
import { useWindowState } from '../store/window-store';
import { placeIn } from '../viewport/pointer';
import { FileKinds } from './FileKinds';

function modeAt({ target }: DragEvent): OpenMode {
  return target instanceof Element && target.closest('[data-mode="add"]') ? 'add' : 'open';
}

/** The material editor, or one of its slots. */
function slotAt({ target }: DragEvent): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>('[data-map-role], [data-material]') : null;
}

/** Until the drop only their types are known. Textures go on what is under the pointer, so no veil may hide that. */
function areTextures({ dataTransfer }: DragEvent): boolean {
  const types = [...dataTransfer!.items].map(({ type }) => type);
  const isMissing = useWindowState.getState().scene?.report.some(({ kind }) => kind === 'missing');
  return (
    types.length > 0 &&
    isMissing === false &&
    types.every((type) => /^image\/(png|jpeg|webp|tiff|x-tga|bmp|avif|gif)$/.test(type))
  );
}

function takeFiles(event: DragEvent): void {
  const files = [...event.dataTransfer!.files];
  const slot = slotAt(event);
  const isLight = (name: string) => /\.(hdr|exr)$/i.test(name) && files.length === 1 && !slot?.dataset.mapRole;
  if (
    slot &&
    !files.some(({ name }) => fileKind(name) === 'scene' || fileExtension(name) === PROJECT_EXTENSION || isLight(name))
  ) {
    const { material: id } = slot.closest<HTMLElement>('[data-material]')!.dataset;
    return void window.tessera.giveMapFiles(files, {
      id,
      role: TEXTURE_ROLES.find((role) => role === slot.dataset.mapRole),
    });
  }
  const stage = event.target instanceof Element ? event.target.closest('.stage') : null;
  void window.tessera.openFiles(files, modeAt(event), stage ? placeIn(stage, event) : undefined);
}

/** Takes files dropped anywhere on the window, and says what they will do while they hover. */
export function DropTarget() {
  const [mode, setMode] = useState<OpenMode | null>(null);

  useEffect(() => {
    const listening = new AbortController();
    const onFileDrag = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event);
        },
        { signal: listening.signal },
      );

    let marked: HTMLElement | null = null;
    function show(event: DragEvent | null): void {
      marked?.removeAttribute('data-drop-here');
      marked = event && slotAt(event);
      marked?.setAttribute('data-drop-here', '');
      setMode(event && !marked && !areTextures(event) ? modeAt(event) : null);
    }

    onFileDrag('dragenter', show);
    // With a related target, the files have only crossed to another element.
    onFileDrag('dragleave', ({ relatedTarget }) => relatedTarget === null && show(null));
    onFileDrag('dragover', (event) => {
      event.dataTransfer!.dropEffect = 'copy';
      show(event);
    });
    onFileDrag('drop', (event) => {
      show(null);
      takeFiles(event);
    });
    return () => listening.abort();
  }, []);

  return mode && <DropZones mode={mode} />;
}

function DropZones({ mode }: { mode: OpenMode }) {
  const scene = useWindowState((state) => state.scene);
  const isLoadWaiting = useWindowState(({ notices }) => notices.some(({ missingOf }) => missingOf === 'failed-load'));
  return (
    <div className="veil drop-target">
      <div className="drop-zone" data-mode="open" data-active={mode === 'open'}>
        <h2>Drop to open</h2>
        <FileKinds areFilesMissing={isLoadWaiting || scene?.report.some(({ kind }) => kind === 'missing')} />
      </div>
      {scene && (
        <div className="drop-zone" data-mode="add" data-active={mode === 'add'}>
          <h2>Add to scene</h2>
          Drop a model here to set it beside what is open
        </div>
      )}
    </div>
  );
}
