import { useWindowState } from '../store/window-store';

/** Seen only if the very first load fails or is cancelled. */
export function EmptyStage() {
  const isEmpty = useWindowState(({ scene, loading, engine }) => !scene && !loading && engine.phase === 'running');
  return isEmpty && <p className="veil faint">Drop a .gltf or .glb file here</p>;
}
