import { keyOf, LABELS, type AnyCommand } from '../../app/protocol/commands';
import { useWindowState } from '../store/window-store';
import { bindingsOf, NAVIGATION_LABELS, wordsFor, type Motion } from '../viewport/navigation';
import { Dialog } from '../widgets/Dialog';
import { SHORTCUT_GROUPS } from './shortcut-groups';

const MOTION_LABELS: Record<Motion, string> = {
  orbit: 'Orbit',
  pan: 'Pan',
  zoom: 'Zoom',
  'turn-light': 'Turn the Environment',
};

const OTHER_KEYS: [string, string][] = [
  ['Zoom', 'Scroll, pinch, + and −'],
  ['Select, and Pivot There', 'Click'],
  ['Select More', 'Shift+click'],
  ['Pan; Orbit', 'Arrows; with Shift'],
  ['Walk while Flying', 'W A S D Q E'],
];

function Group({ title, lines }: { title: string; lines: [string, string][] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {lines.map(([label, keys]) => (
          <div key={label + keys}>
            <dt>{label}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

const lineOf = (command: AnyCommand): [string, string] => [LABELS[command].replace('…', ''), keyOf(command)!];

export function ShortcutSheet() {
  const { navigation } = useWindowState((state) => state.preferences);
  const drags = bindingsOf(navigation).map((binding): [string, string] => [
    MOTION_LABELS[binding.motion],
    wordsFor(binding),
  ]);
  return (
    <Dialog title="Keyboard shortcuts" className="shortcut-sheet">
      <div className="shortcut-columns">
        <Group title={`Viewport, as in ${NAVIGATION_LABELS[navigation]}`} lines={[...drags, ...OTHER_KEYS]} />
        {Object.entries(SHORTCUT_GROUPS).map(([title, commands]) => (
          <Group key={title} title={title} lines={commands.map(lineOf)} />
        ))}
      </div>
    </Dialog>
  );
}
