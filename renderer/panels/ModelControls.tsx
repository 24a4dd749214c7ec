import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { STRAND_WIDTH_RANGE, type Sourced } from '../../app/document/model';
import { unitOf, type Unit } from '../../app/document/units';
import type { ModelChange } from '../../app/protocol/window-calls';
import type { ModelSummary } from '../../app/protocol/window-state';
import { useModelChanges } from '../store/model-changes';
import { Chooser } from '../widgets/Chooser';
import { Hint } from '../widgets/Hint';
import { ResetButton } from '../widgets/ResetButton';
import { Segments } from '../widgets/Segments';
import { SliderField } from '../widgets/SliderField';
import { VariantChooser } from './VariantChooser';

const UNIT_LABELS: Record<Unit, string> = { um: 'µm', mm: 'mm', cm: 'cm', m: 'm', km: 'km', in: 'in', ft: 'ft' };
const ORIGINS = {
  file: { text: 'file’s', hint: 'The file or its format says so' },
  guess: { text: 'guessed', hint: 'The file does not say' },
  user: { text: 'chosen', hint: 'Go back to what the file says, or to the guess' },
};
const TIME_DECIMALS = 2;
/** Few, since each stop builds the strands' tree again. */
const STRAND_WIDTHS = [0.1, 0.15, 0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 4, 6, 10];

interface SourcedFieldProps {
  label: string;
  from: Sourced<unknown>['from'];
  onReset: () => void;
  children: ReactNode;
}

/** A row that says where its value comes from. */
function SourcedField({ label, from, onReset, children }: SourcedFieldProps) {
  const { text, hint } = ORIGINS[from];
  return (
    <div className="field sourced" role="group" aria-label={label}>
      <span className="field-label">{label}</span>
      {children}
      <Hint text={hint}>
        {from === 'user' ? (
          <button className="origin chip" onClick={onReset}>
            {text} <Undo2 />
          </button>
        ) : (
          <span className="origin" data-from={from}>
            {text}
          </span>
        )}
      </Hint>
    </div>
  );
}

interface PartProps {
  model: ModelSummary;
  pending: ModelChange;
  change: (change: ModelChange) => void;
}

function Placement({ model: { upAxis, metresPerUnit }, pending, change }: PartProps) {
  const unit = pending.unit ?? unitOf(metresPerUnit.value);
  return (
    <>
      <SourcedField label="Up axis" from={upAxis.from} onReset={() => change({ upAxis: null })}>
        <Segments
          label="Axes"
          options={{ y: 'Y', z: 'Z' }}
          value={pending.upAxis ?? upAxis.value}
          onChange={(upAxis) => change({ upAxis })}
        />
      </SourcedField>
      <SourcedField label="Unit" from={metresPerUnit.from} onReset={() => change({ unit: null })}>
        <Segments label="Units" options={UNIT_LABELS} value={unit} onChange={(unit) => change({ unit })} />
      </SourcedField>
      {!unit && <p className="note">One unit of this file is {Number(metresPerUnit.value.toPrecision(6))} m.</p>}
    </>
  );
}

function Pose({ model, pending, change }: PartProps) {
  const { animation = model.animation ?? null, time = pending.animation === undefined ? model.time : undefined } =
    pending;
  // A time with no animation applies to the first.
  const playing = animation ?? (time === undefined ? null : 0);
  const { start, end } = model.animations[playing ?? 0];
  return (
    <>
      <Chooser
        label="Animation"
        none="As saved"
        names={model.animations.map(({ name }) => name)}
        value={playing}
        onChange={(animation) => change({ animation, time: undefined })}
      />
      {end > start && (
        <SliderField
          label="Time"
          value={time ?? start}
          onChange={(time) => change({ time })}
          range={{ min: start, max: end }}
          decimals={TIME_DECIMALS}
          slider={{ min: start, max: end, step: 10 ** -TIME_DECIMALS }}
        />
      )}
    </>
  );
}

function StrandWidth({ model, pending, change }: PartProps) {
  const width = pending.strandWidth ?? model.strandWidth ?? 1;
  return (
    <SliderField
      label="Width"
      name="Strand width"
      value={width}
      onChange={(strandWidth) => change({ strandWidth })}
      range={STRAND_WIDTH_RANGE}
      decimals={2}
      slider={STRAND_WIDTHS}
      action={
        width !== 1 && (
          <ResetButton label="Reset the strand width" usual="the file’s" onClick={() => change({ strandWidth: 1 })} />
        )
      }
    />
  );
}

/** What can be chosen about one model. A chooser shows only where the file gives a choice. */
export function ModelControls({ model, canStandBeside }: { model: ModelSummary; canStandBeside: boolean }) {
  const [pending, change] = useModelChanges(model.id);
  const { members, scenes, animations } = model;
  return (
    <>
      {members.length > 1 && (
        <Chooser
          label="File"
          names={members}
          value={pending.member ?? model.shownMember}
          onChange={(member) => change({ member: member! })}
        />
      )}
      <Placement model={model} pending={pending} change={change} />
      {canStandBeside && (
        <div className="field">
          <span className="field-label">Position</span>
          <Segments
            label="Position"
            options={{ own: 'As in its file', beside: 'Beside the others' }}
            value={(pending.beside ?? model.beside) ? 'beside' : 'own'}
            onChange={(position) => change({ beside: position === 'beside' })}
          />
        </div>
      )}
      {scenes.length > 1 && (
        <Chooser
          label="Scene"
          names={scenes}
          value={pending.scene ?? model.shownScene}
          onChange={(scene) => change({ scene: scene! })}
        />
      )}
      {model.curves !== undefined && <StrandWidth model={model} pending={pending} change={change} />}
      <VariantChooser model={model} />
      {animations.length > 0 && <Pose model={model} pending={pending} change={change} />}
    </>
  );
}
