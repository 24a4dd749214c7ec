import { formatCount } from '../format';
import { run, useWindowState } from '../store/window-store';
import { Section } from '../widgets/Section';
import { Outliner } from './Outliner';
import { PosePanel } from './PosePanel';

function StrayEdits() {
  const { objects, materials, count } = useWindowState((state) => state.strays);
  if (count === 0) return null;
  return (
    <Section title="Waiting edits" summary={formatCount(count)}>
      <p className="note problem">These have left the source files. Their edits apply again if they come back.</p>
      <ul className="strays selectable">
        {[...objects, ...materials.map((id) => `Material ${id}`)].map((name, index) => (
          <li key={index}>{name}</li>
        ))}
      </ul>
      <button className="button small" onClick={() => run('drop-stray-edits')}>
        Forget these edits
      </button>
    </Section>
  );
}

export function ObjectsColumn() {
  return (
    <div className="objects-column">
      <Outliner />
      <StrayEdits />
      <PosePanel />
    </div>
  );
}
