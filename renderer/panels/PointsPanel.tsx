import {
  DEFAULT_POINT_STYLE,
  NEIGHBOURS,
  POINT_COLORINGS,
  POINT_SIZE_RANGE,
  type PointColoring,
  type PointStyle,
} from '../../app/document/points';
import type { ModelSummary } from '../../app/protocol/window-state';
import { formatCount } from '../format';
import { useModelChanges } from '../store/model-changes';
import { edit, useSceneState } from '../store/scene-store';
import { useWindowState } from '../store/window-store';
import { Chooser } from '../widgets/Chooser';
import { ResetButton } from '../widgets/ResetButton';
import { Section } from '../widgets/Section';
import { SegmentsField } from '../widgets/SegmentsField';
import { SliderField } from '../widgets/SliderField';
import { SwitchField } from '../widgets/SwitchField';

const SHAPE_LABELS: Record<PointStyle['shape'], string> = { discs: 'Discs', spheres: 'Spheres' };
/** `lacking` is the reason shown when no cloud offers it. */
const COLORINGS: Record<PointColoring, { label: string; lacking?: string }> = {
  file: { label: 'File', lacking: 'no colours' },
  height: { label: 'Height' },
  intensity: { label: 'Intensity', lacking: 'not in the files' },
  class: { label: 'Class', lacking: 'not in the files' },
  material: { label: 'Material alone' },
};
/** Few, since each stop searches every cloud again. */
const NEIGHBOUR_STOPS = [4, 6, 8, 12, 16, 24, 32, 48, 64];

const changeStyle = (change: Partial<PointStyle>): void => edit({ type: 'point-style', change });

function Coloring({ colorBy, offered }: { colorBy: PointColoring; offered: PointColoring[] }) {
  const isClay = useSceneState((state) => state.edits.clay);
  const objectionTo = (coloring: PointColoring) =>
    offered.includes(coloring) ? undefined : COLORINGS[coloring].lacking;
  return (
    <>
      <Chooser
        label="Colour by"
        names={POINT_COLORINGS.map((coloring) => COLORINGS[coloring].label)}
        value={POINT_COLORINGS.indexOf(colorBy)}
        onChange={(index) => changeStyle({ colorBy: POINT_COLORINGS[index!] })}
        objectionTo={(index) => objectionTo(POINT_COLORINGS[index])}
      />
      {isClay && <p className="note">Clay hides the points’ colours.</p>}
    </>
  );
}

/** Each model has its own count, and this sets them all: the tiles of one scan should match. */
function Neighbours({ models }: { models: ModelSummary[] }) {
  const [pending, change] = useModelChanges(...models.map(({ id }) => id));
  const counts = models.map((model) => pending.neighbours ?? model.neighbours ?? NEIGHBOURS.usual);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  const reset = () => change({ neighbours: NEIGHBOURS.usual });
  return (
    <>
      <SliderField
        label="Neighbours"
        value={counts[0]}
        onChange={(neighbours) => change({ neighbours })}
        range={NEIGHBOURS}
        decimals={0}
        slider={NEIGHBOUR_STOPS}
        action={
          counts.some((count) => count !== NEIGHBOURS.usual) && (
            <ResetButton label="Reset the neighbours" usual={NEIGHBOURS.usual} onClick={reset} />
          )
        }
      />
      {least < most && (
        <p className="note">
          The models have from {least} to {most}. A change sets them all.
        </p>
      )}
    </>
  );
}

export function PointsPanel() {
  const scene = useWindowState((state) => state.scene);
  const { shape, size, colorBy, showOutliers } = useSceneState((state) => state.edits.pointStyle);
  if (!scene?.counts.points) return null;
  const usualSize = DEFAULT_POINT_STYLE.size;
  return (
    <Section title="Points" summary={formatCount(scene.counts.points)}>
      <SegmentsField label="Shape" options={SHAPE_LABELS} value={shape} onChange={(shape) => changeStyle({ shape })} />
      <SliderField
        label="Size"
        name="Point size"
        value={size}
        onChange={(size) => changeStyle({ size })}
        range={POINT_SIZE_RANGE}
        decimals={2}
        slider={{ ...POINT_SIZE_RANGE, step: 0.05 }}
        action={
          size !== usualSize && (
            <ResetButton
              label="Reset the point size"
              usual={usualSize}
              onClick={() => changeStyle({ size: usualSize })}
            />
          )
        }
      />
      <Coloring colorBy={colorBy} offered={scene.pointColorings} />
      <SwitchField
        label="Outliers"
        note="Shows stray points"
        isOn={showOutliers}
        onChange={(showOutliers) => changeStyle({ showOutliers })}
      />
      <Neighbours models={scene.models.filter(({ points }) => points)} />
    </Section>
  );
}
