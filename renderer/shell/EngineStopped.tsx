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
        {engine.canUseCpu && <p>The CPU is slower, but leaves the GPU alone. The scene and your settings are kept.</p>}
        <div className="choices">
          {engine.canUseCpu && (
            <button className="button" onClick={() => run('use-cpu')}>
              Use the CPU
            </button>
          )}
          <button className="button" onClick={() => run('start-engine')}>
            Start it again
          </button>
        </div>
      </section>
    </div>
  );
}
