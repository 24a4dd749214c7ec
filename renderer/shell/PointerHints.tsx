import { useTools, type Tool } from '../store/tool-store';
import { useWindowState } from '../store/window-store';
import { bindingsOf, wordsFor } from '../viewport/navigation';

type Hints = [string, string][];

const TOOL_HINTS: Partial<Record<Tool, Hints>> = {
  'tool-move': [
    ['Click', 'select'],
    ['Drag a handle', 'move'],
  ],
  'tool-rotate': [
    ['Drag a ring', 'rotate'],
    ['Ctrl', 'steps of 15°'],
  ],
  'tool-scale': [
    ['Drag a handle', 'scale'],
    ['Ctrl', 'steps of a tenth'],
  ],
  'tool-turn-light': [
    ['Drag', 'turn the environment'],
    ['Esc', 'done'],
  ],
  'tool-highlight': [
    ['Click the model', 'the lamp shows there'],
    ['Esc', 'done'],
  ],
  'tool-focus': [
    ['Click the model', 'focus there'],
    ['Esc', 'done'],
  ],
  'tool-probe': [
    ['Point', 'read a pixel'],
    ['Esc', 'done'],
  ],
  'tool-region': [
    ['Drag', 'trace only that part'],
    ['Click', 'trace all'],
  ],
};
const FLYING_HINTS: Hints = [
  ['W A S D', 'walk'],
  ['Q E', 'down, up'],
  ['Shift', 'faster'],
  ['Esc', 'done'],
];

/** What the pointer does in the viewport just now. */
export function PointerHints() {
  const { tool, isFlying } = useTools();
  const { navigation, trackpad } = useWindowState((state) => state.preferences);
  const drag = (motion: 'orbit' | 'pan') =>
    wordsFor(bindingsOf(navigation).find((binding) => binding.motion === motion)!);
  const moving: Hints = trackpad
    ? [
        ['Scroll', 'orbit'],
        ['Shift+scroll', 'pan'],
        ['Pinch', 'zoom'],
      ]
    : [
        [drag('orbit'), 'orbit'],
        [drag('pan'), 'pan'],
        ['Scroll', 'zoom'],
      ];
  const hints = isFlying
    ? [[drag('orbit'), 'look'], ...FLYING_HINTS]
    : (TOOL_HINTS[tool] ?? [...moving, ['F1', 'all keys']]);
  return (
    <span className="status-hints faint">
      {hints.map(([action, result]) => (
        <span key={action}>
          <b>{action}</b> {result}
        </span>
      ))}
    </span>
  );
}
