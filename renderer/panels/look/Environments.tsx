import { Plus } from 'lucide-react';
import { run, useWindowState } from '../../store/window-store';
import { Thumbnail } from '../../widgets/Thumbnail';

export function Environments() {
  const environments = useWindowState((state) => state.environments);
  return (
    <div className="tiles-grid environments" role="group" aria-label="HDRIs">
      {environments.map(({ id, name, isChosen }) => (
        <button
          key={id}
          className="tile"
          title={name}
          aria-pressed={isChosen}
          onClick={() => void window.tessera.chooseEnvironment(id)}
        >
          <Thumbnail version={`environment ${id}`} load={() => window.tessera.environmentThumbnail(id)} />
          <span>{name}</span>
        </button>
      ))}
      <button className="tile" onClick={() => run('open-environment')}>
        <span className="thumbnail">
          <Plus />
        </span>
        <span>Your own…</span>
      </button>
    </div>
  );
}
