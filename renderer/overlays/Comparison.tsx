// Snapshots lie over the live image, and the compositor does the rest, so comparing costs a frame nothing.
import { Slider } from 'radix-ui';
import { useEffect, useRef, type CSSProperties } from 'react';
import { useSnapshots, type Snapshot } from '../store/snapshot-store';

function Layer({ snapshot: { picture }, style }: { snapshot: Snapshot; style?: CSSProperties }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => canvas.current!.getContext('2d')!.drawImage(picture, 0, 0), [picture]);
  return <canvas ref={canvas} className="snapshot" width={picture.width} height={picture.height} style={style} />;
}

function usePair(): (Snapshot | undefined)[] {
  const { snapshots, a, b } = useSnapshots();
  return [a, b].map((id) => snapshots.find((snapshot) => snapshot.id === id));
}

export function Comparison() {
  const { mode, wipe } = useSnapshots();
  const [a, b] = usePair();
  if (mode === 'off' || !a) return null;
  const style: CSSProperties =
    mode === 'wipe' ? { clipPath: `inset(0 ${100 - 100 * wipe}% 0 0)` } : { mixBlendMode: 'difference' };
  return (
    <>
      {b && <Layer key={`b${b.id}`} snapshot={b} />}
      <Layer key={a.id} snapshot={a} style={style} />
    </>
  );
}

export function Wipe() {
  const { mode, wipe } = useSnapshots();
  const [a, b] = usePair();
  if (mode !== 'wipe') return null;
  return (
    <Slider.Root
      className="wipe"
      data-handle
      min={0}
      max={1}
      step={0.002}
      value={[wipe]}
      onValueChange={([share]) => useSnapshots.setState({ wipe: share })}
    >
      <Slider.Thumb className="wipe-line" aria-label="Wipe" aria-valuetext={`${Math.round(100 * wipe)}%`}>
        <span>{a?.name}</span>
        <span>{b?.name ?? 'Live'}</span>
      </Slider.Thumb>
    </Slider.Root>
  );
}
