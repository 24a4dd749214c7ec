import { POSE_LIMITS, type Pose } from '../../app/document/edits/edits';
import { nameOf } from '../../app/document/edits/name-paths';
import { poseOf } from '../../app/document/edits/poses';
import type { Vec3 } from '../../app/document/vector';
import { formatCount } from '../format';
import { edit, useSceneState } from '../store/scene-store';
import { run } from '../store/window-store';
import { NumberInput } from '../widgets/NumberInput';
import { ResetButton } from '../widgets/ResetButton';
import { Section } from '../widgets/Section';

const PARTS: { of: keyof Pose; label: string; name: string }[] = [
  { of: 'move', label: 'Move, m', name: 'Move' },
  { of: 'rotate', label: 'Rotate, °', name: 'Rotate' },
  { of: 'scale', label: 'Scale', name: 'Scale' },
];

/** Against where the file has the object. With several selected it shows the last one's, and sets the row for all. */
export function PosePanel() {
  const paths = useSceneState((state) => state.selection.paths);
  const own = useSceneState(({ edits }) => edits.objects.find(({ path }) => path === paths.at(-1)));
  if (paths.length === 0) return null;
  const pose = poseOf(own);
  const isMoved = own?.move ?? own?.rotate ?? own?.scale;
  return (
    <Section
      title="Transform"
      summary={paths.length === 1 ? nameOf(paths[0]) : `${formatCount(paths.length)} objects`}
      action={
        isMoved && (
          <ResetButton label="Reset the transform" usual="where the file has it" onClick={() => run('reset-pose')} />
        )
      }
    >
      {PARTS.map(({ of, label, name }) => (
        <div key={of} className="field triple">
          <span className="field-label">{label}</span>
          {pose[of].map((value, axis) => (
            <NumberInput
              key={axis}
              name={`${name} ${'XYZ'[axis]}`}
              text={String(Number(value.toPrecision(4)))}
              range={{ min: -POSE_LIMITS[of], max: POSE_LIMITS[of] }}
              onChange={(typed) => edit({ type: 'pose', change: { [of]: pose[of].with(axis, typed) as Vec3 } })}
            />
          ))}
        </div>
      ))}
    </Section>
  );
}
