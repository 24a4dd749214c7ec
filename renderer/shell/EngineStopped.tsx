import { OctagonAlert } from 'lucide-react';
import { run, useWindowState } from '../store/window-store';

export function EngineStopped() {
  const engine = useWindowState((state) => state.engine);
  if (engine.phase !== 'stopped') return null;
  return (
    <div className="veil">
      <section className="card engine-stopped" role="alert">
        <OctagonAlert />
        <h2>The tracer keeps stopping</h2>
        <p className="selectable">{engine.cause}</p>
        <button className="button" onClick={() => run('start-engine')}>
          Start it again
        </button>
      </section>
    </div>
  );
}
