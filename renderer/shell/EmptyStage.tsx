import { useWindowState } from '../store/window-store';
import { FileKinds } from './FileKinds';

/** Seen only if the very first load fails or is cancelled. */
export function EmptyStage() {
  const isEmpty = useWindowState(({ scene, loading, engine }) => !scene && !loading && engine.phase === 'running');
  if (!isEmpty) return null;
  return (
    <div className="veil empty-stage">
      <h2>Drop files here</h2>
      <FileKinds />
    </div>
  );
}
