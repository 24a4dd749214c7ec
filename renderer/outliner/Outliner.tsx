import { Copy, Eye, Search, SquareDashed, Trash2, X } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { Visibility } from '../../app/document/edits/visibility';
import { keyOf, type Command } from '../../app/protocol/commands';
import { formatCount } from '../format';
import { edit, selectObjects, treeOf, useSceneState } from '../store/scene-store';
import { useTools } from '../store/tool-store';
import { run, useWindowState } from '../store/window-store';
import { IconButton } from '../widgets/IconButton';
import { ObjectList } from './ObjectList';
import { matchingRows, treeRows, useUnfolded } from './rows';

function Actions() {
  const disabled = useSceneState((state) => state.selection.paths.length === 0);
  const isIsolating = useSceneState((state) => state.edits.isolated.length > 0);
  const of = (command: Command) => ({ shortcut: keyOf(command), onClick: () => run(command) });
  return (
    <>
      <IconButton
        label="Isolate"
        icon={<SquareDashed />}
        pressed={isIsolating}
        disabled={disabled && !isIsolating}
        {...of('isolate')}
      />
      <IconButton label="Show all" icon={<Eye />} {...of('show-all')} />
      <IconButton label="Duplicate" icon={<Copy />} disabled={disabled} {...of('duplicate')} />
      <IconButton label="Delete" icon={<Trash2 />} disabled={disabled} {...of('delete')} />
    </>
  );
}

function HiddenPatterns({ patterns }: { patterns: string[] }) {
  if (patterns.length === 0) return null;
  return (
    <div className="outliner-line patterns">
      <span className="note">Hidden by name</span>
      {patterns.map((pattern) => (
        <button
          key={pattern}
          className="chip"
          aria-label={`Stop hiding ${pattern}`}
          onClick={() => edit({ type: 'hide-pattern', pattern, hidden: false })}
        >
          <span>{pattern}</span> <X />
        </button>
      ))}
    </div>
  );
}

export function Outliner() {
  const tree = useSceneState(treeOf);
  const { objects, hiddenPatterns, isolated } = useSceneState(
    useShallow(({ edits: { objects, hiddenPatterns, isolated } }) => ({ objects, hiddenPatterns, isolated })),
  );
  // A drag changes the edits many times a second, and must not list the rows again.
  const deleted = useSceneState(
    useShallow(({ edits }) => edits.objects.filter((one) => one.deleted).map(({ path }) => path)),
  );
  // Another scene's list starts at its top.
  const firstModel = useWindowState((state) => state.scene?.models[0]?.name);
  const unfolded = useUnfolded((state) => state.chosen);
  const [typed, setTyped] = useState('');
  const pattern = useDeferredValue(typed.trim());
  const rules = useMemo(
    () => new Visibility(tree, { objects, hiddenPatterns, isolated }),
    [tree, objects, hiddenPatterns, isolated],
  );
  const rows = useMemo(
    () => (pattern ? matchingRows(tree, new Set(deleted), pattern) : treeRows(tree, new Set(deleted), unfolded)),
    [tree, deleted, pattern, unfolded],
  );
  const search = useRef<HTMLInputElement>(null);
  const searches = useTools((state) => state.searches);
  useEffect(() => {
    if (searches === 0) return;
    search.current!.select();
    useTools.setState({ searches: 0 });
  }, [searches]);

  const selectMatches = () => selectObjects(rows.map(({ node }) => node.path));
  return (
    <section className="outliner" aria-label="Outliner">
      <header>
        <h2>Objects</h2>
        <Actions />
      </header>
      <label className="search-box">
        <Search />
        <input
          ref={search}
          type="search"
          aria-label="Find objects"
          placeholder="Name, or leaf_*"
          maxLength={1000}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key }) => key === 'Enter' && pattern && selectMatches()}
        />
      </label>
      {pattern && (
        <div className="outliner-line">
          <span className="note" role="status">
            {formatCount(rows.length)} found
          </span>
          <button className="chip" aria-label="Select what was found" onClick={selectMatches}>
            Select
          </button>
          <button
            className="chip"
            aria-label="Hide by this pattern"
            onClick={() => edit({ type: 'hide-pattern', pattern, hidden: true })}
          >
            Hide
          </button>
        </div>
      )}
      <HiddenPatterns patterns={hiddenPatterns} />
      <ObjectList key={firstModel} rows={rows} rules={rules} />
    </section>
  );
}
