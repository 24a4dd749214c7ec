import { History, Trash2 } from 'lucide-react';
import { removeSnapshot, useSnapshots } from '../store/snapshot-store';
import { IconButton } from '../widgets/IconButton';
import { Segments } from '../widgets/Segments';

export function CompareBar() {
  const { snapshots, mode, a, b } = useSnapshots();
  if (a === null) return null;
  const options = snapshots.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
  return (
    <section className="card stage-bar compare-bar" aria-label="Compare">
      <select
        className="chooser"
        aria-label="Side A"
        value={a}
        onChange={({ target }) => useSnapshots.setState({ a: Number(target.value) })}
      >
        {options}
      </select>
      <IconButton
        label="Go back to the look of side A"
        icon={<History />}
        onClick={() => void window.tessera.restoreLook(a)}
      />
      <IconButton label="Remove the snapshot of side A" icon={<Trash2 />} onClick={() => removeSnapshot(a)} />
      <Segments
        label="Comparison"
        options={{ off: 'Off', wipe: 'Wipe', difference: 'Difference ×4' }}
        value={mode}
        onChange={(next) => useSnapshots.setState({ mode: next })}
      />
      <select
        className="chooser"
        aria-label="Side B"
        value={b ?? ''}
        onChange={({ target }) => useSnapshots.setState({ b: Number(target.value) || null })}
      >
        <option value="">Live</option>
        {options}
      </select>
    </section>
  );
}
