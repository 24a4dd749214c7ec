import { Pause, Play } from 'lucide-react';
import { useEffect, useState } from 'react';
import { keyOf } from '../../app/protocol/commands';
import type { ModelSummary } from '../../app/protocol/window-state';
import { carryOut } from '../shell/commands';
import { useRenderState } from '../store/render-store';
import { useTools } from '../store/tool-store';
import { useWindowState } from '../store/window-store';
import { IconButton } from '../widgets/IconButton';
import { SliderField } from '../widgets/SliderField';

const DECIMALS = 2;
/** For a pose's first frame. */
const LONGEST_WAIT_MS = 400;

const clipOf = ({ animations, animation = 0 }: ModelSummary) => animations[animation];
const animatedIn = (models: ModelSummary[] = []) => models.filter(({ animations }) => animations.length > 0);
const presentModels = () => animatedIn(useWindowState.getState().scene?.models);
const lengthOf = (models: ModelSummary[]) => Math.max(0, ...models.map(clipOf).map(({ start, end }) => end - start));
const secondsOf = (models: ModelSummary[]) =>
  Math.max(0, ...models.map((model) => (model.time ?? -Infinity) - clipOf(model).start));

/** Each model plays its own clip, from that clip's start. */
async function poseAt(seconds: number): Promise<void> {
  const changes = presentModels().map((model) => ({
    id: model.id,
    change: { time: Math.min(clipOf(model).start + seconds, clipOf(model).end) },
  }));
  await Promise.all(changes.map(window.tessera.changeModel));
}

function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      unsubscribe();
      clearTimeout(timer);
      resolve();
    };
    const unsubscribe = useRenderState.subscribe(({ frame }, before) => frame !== before.frame && done());
    const timer = setTimeout(done, LONGEST_WAIT_MS);
  });
}

/** By the clock: each pose gets one frame, and those for which there is no time are skipped. */
async function play(signal: AbortSignal): Promise<void> {
  const startedAt = performance.now() - 1000 * secondsOf(presentModels());
  while (!signal.aborted) {
    const seconds = ((performance.now() - startedAt) / 1000) % (lengthOf(presentModels()) || 1);
    await poseAt(Number(seconds.toFixed(DECIMALS)));
    await nextFrame();
  }
}

function Transport({ models }: { models: ModelSummary[] }) {
  const isPlaying = useTools((state) => state.isPlaying);
  const [dragged, setDragged] = useState<number | null>(null);
  const length = lengthOf(models);
  useEffect(() => {
    const playing = new AbortController();
    if (isPlaying) void play(playing.signal);
    return () => playing.abort();
  }, [isPlaying]);
  useEffect(() => () => void useTools.setState({ isPlaying: false }), []);

  function scrub(seconds: number): void {
    useTools.setState({ isPlaying: false });
    setDragged(seconds);
    void poseAt(seconds).finally(() => setDragged((latest) => (latest === seconds ? null : latest)));
  }

  const [{ id, animations, animation = 0 }] = models;
  return (
    <section className="card stage-bar timeline" aria-label="Timeline">
      <IconButton
        label={isPlaying ? 'Stop the animation' : 'Play the animation'}
        shortcut={keyOf('toggle-playback')}
        icon={isPlaying ? <Pause /> : <Play />}
        onClick={() => carryOut('toggle-playback')}
      />
      {models.length === 1 && animations.length > 1 && (
        <select
          className="chooser"
          aria-label="Clip"
          value={animation}
          onChange={({ target }) =>
            void window.tessera.changeModel({ id, change: { animation: Number(target.value) } })
          }
        >
          {animations.map(({ name }, index) => (
            <option key={index} value={index}>
              {name || `Animation ${index + 1}`}
            </option>
          ))}
        </select>
      )}
      <SliderField
        label=""
        name="Seconds"
        value={dragged ?? secondsOf(models)}
        onChange={scrub}
        decimals={DECIMALS}
        range={{ min: 0, max: length }}
        slider={{ min: 0, max: length, step: 10 ** -DECIMALS }}
      />
      <span className="note">of {length.toFixed(DECIMALS)} s</span>
    </section>
  );
}

export function Timeline() {
  const models = animatedIn(useWindowState((state) => state.scene?.models));
  return lengthOf(models) > 0 && <Transport key={models[0].id} models={models} />;
}
