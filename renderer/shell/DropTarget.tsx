import { useEffect, useState } from 'react';
import type { OpenMode } from '../../app/protocol/window-calls';
import { useWindowState } from '../store/window-store';
import { FileKinds } from './FileKinds';

function modeAt({ target }: DragEvent): OpenMode {
  return target instanceof Element && target.closest('[data-mode="add"]') ? 'add' : 'open';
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

    onFileDrag('dragenter', (event) => setMode(modeAt(event)));
    // With a related target, the files have only crossed to another element.
    onFileDrag('dragleave', ({ relatedTarget }) => relatedTarget === null && setMode(null));
    onFileDrag('dragover', (event) => {
      event.dataTransfer!.dropEffect = 'copy';
      setMode(modeAt(event));
    });
    onFileDrag('drop', (event) => {
      setMode(null);
      void window.tessera.openFiles([...event.dataTransfer!.files], modeAt(event));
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
