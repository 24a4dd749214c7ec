import type { Gesture } from '../../app/document/edits/poses';
import { lampMovedTo } from '../../app/document/highlight';
import { lampLight } from '../../app/document/lamps';
import { depthOf } from '../../app/document/projection';
import { add } from '../../app/document/vector-math';
import { latestWins } from '../../app/protocol/latest-wins';
import { useSetting } from '../panels/look/Setting';
import { useSight } from '../store/camera-store';
import { useSceneState } from '../store/scene-store';
import { useTools, type Tool } from '../store/tool-store';
import { settingsChanged, useWindowState } from '../store/window-store';
import { onScreen } from './drags';
import { Gizmo } from './Gizmo';

const KINDS: Partial<Record<Tool, Gesture['kind']>> = {
  'tool-move': 'move',
  'tool-rotate': 'rotate',
  'tool-scale': 'scale',
};

const sendGesture = latestWins((gesture: Gesture) => window.tessera.edit({ type: 'gesture', gesture }), reportError);

function SelectionGizmo({ kind }: { kind: Gesture['kind'] }) {
  const sight = useSight();
  const frame = useSceneState((state) => state.selection.frame);
  if (!sight || !frame) return null;
  return (
    <Gizmo
      {...{ kind, sight }}
      center={frame.center}
      axes={kind === 'scale' ? frame.axes : undefined}
      onGesture={sendGesture}
    />
  );
}

/** Those in view. The unfolded one can be moved, and a click unfolds another. */
function LampHandles() {
  const sight = useSight();
  const lamps = useSetting('lamps');
  const bounds = useWindowState((state) => state.scene?.bounds);
  const chosen = useTools((state) => state.lamp);
  if (!sight || !bounds) return null;
  return lamps.map((lamp, index) => {
    const { position } = lampLight(lamp, index, bounds);
    if (depthOf(sight.camera, position) <= 0) return null;
    const move = (gesture: Gesture) =>
      gesture.kind === 'move' &&
      settingsChanged({ lamps: lamps.with(index, lampMovedTo(lamp, add(position, gesture.offset), bounds)) });
    if (index === chosen) return <Gizmo key={index} kind="move" sight={sight} center={position} onGesture={move} />;
    return (
      <g
        key={index}
        className="handle"
        data-handle="lamp"
        transform={`translate(${onScreen(sight, position).join()})`}
        onPointerDown={() => useTools.setState({ lamp: index })}
      >
        <circle className="plane" r={9} />
        <text>{index + 1}</text>
      </g>
    );
  });
}

export function Handles() {
  const kind = KINDS[useTools((state) => state.tool)];
  const hasSelection = useSceneState((state) => state.selection.frame !== null);
  const showsLamps = useTools(
    (state) => state.tab === 'Light' && (state.tool === 'tool-select' || state.tool === 'tool-move'),
  );
  return (
    <svg className="handles" aria-hidden>
      {kind && hasSelection ? <SelectionGizmo kind={kind} /> : showsLamps && <LampHandles />}
    </svg>
  );
}
