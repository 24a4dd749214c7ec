import { create } from 'zustand';
import { omit } from '../../app/document/fields';
import { EXPORT_RANGES, type ExportRequest } from '../../app/protocol/export-request';
import { SizeFields } from '../panels/look/PicturePanel';
import { NumberSetting, SwitchSetting, useSetting } from '../panels/look/Setting';
import { FRAME_RATES, SAMPLE_STOPS } from '../panels/look/sliders';
import { useWindowState } from '../store/window-store';
import { closeDialog, Dialog } from '../widgets/Dialog';
import { SegmentsField } from '../widgets/SegmentsField';
import { SliderField } from '../widgets/SliderField';
import { SwitchField } from '../widgets/SwitchField';

const KINDS = { still: 'Still', turntable: 'Turntable', animation: 'Animation' };
const FORMATS = { png: 'PNG', jpg: 'JPEG', exr: 'EXR', mp4: 'MP4' };

/** It stays as it was left, for the next export. */
const useRequest = create<ExportRequest>(() => ({
  kind: 'still',
  format: 'png',
  transparent: false,
  layers: true,
  frames: 120,
  framesPerSecond: 30,
}));
const change = (part: Partial<ExportRequest>) => useRequest.setState(part);

export function ExportDialog() {
  const wanted = useRequest();
  const hasScene = useWindowState(({ scene }) => scene !== null);
  const isAnimated = useWindowState(({ scene }) => scene?.models.some(({ animations }) => animations.length > 0));
  const hasFfmpeg = useWindowState((state) => state.hasFfmpeg);
  const isBlurred = useSetting('motionBlur');
  const kind = wanted.kind === 'animation' && !isAnimated ? 'still' : wanted.kind;
  const hasVideo = kind !== 'still' && hasFfmpeg;
  const format = wanted.format === 'mp4' && !hasVideo ? 'png' : wanted.format;

  function start(): void {
    closeDialog();
    void window.tessera.exportPictures({ ...wanted, kind, format });
  }

  return (
    <Dialog title="Export pictures" className="export-dialog">
      <SegmentsField
        label="What"
        options={(isAnimated ? KINDS : omit(KINDS, ['animation'])) as typeof KINDS}
        value={kind}
        onChange={(next) => change({ kind: next })}
      />
      <SegmentsField
        label="Format"
        options={(hasVideo ? FORMATS : omit(FORMATS, ['mp4'])) as typeof FORMATS}
        value={format}
        onChange={(next) => change({ format: next })}
      />
      {kind !== 'still' && !hasFfmpeg && <p className="note">With ffmpeg installed, this can be a video too.</p>}
      <SizeFields />
      <NumberSetting of="outputSamples" label="Samples" name="Samples to export" decimals={0} slider={SAMPLE_STOPS} />
      <SwitchSetting of="denoise" label="Denoise" />
      {kind !== 'still' && <SwitchSetting of="motionBlur" label="Motion blur" />}
      {(format === 'png' || format === 'exr') && (
        <SwitchField
          label="Transparent"
          note="Alpha in the backdrop’s place"
          isOn={wanted.transparent}
          onChange={(transparent) => change({ transparent })}
        />
      )}
      {format === 'exr' && (
        <SwitchField
          label="Layers"
          note="Light, surface data and ids"
          isOn={wanted.layers}
          onChange={(layers) => change({ layers })}
        />
      )}
      {kind === 'turntable' && (
        <SliderField
          label="Frames"
          value={wanted.frames}
          decimals={0}
          range={EXPORT_RANGES.frames}
          slider={{ min: 12, max: 360, step: 12 }}
          onChange={(frames) => change({ frames })}
        />
      )}
      {(kind === 'animation' || format === 'mp4' || (kind === 'turntable' && isBlurred)) && (
        <SliderField
          label="Frames a second"
          value={wanted.framesPerSecond}
          decimals={0}
          range={EXPORT_RANGES.framesPerSecond}
          slider={FRAME_RATES}
          onChange={(framesPerSecond) => change({ framesPerSecond })}
        />
      )}
      <footer>
        <button className="button" onClick={closeDialog}>
          Cancel
        </button>
        <button className="button primary" disabled={!hasScene} onClick={start}>
          Export…
        </button>
      </footer>
    </Dialog>
  );
}
