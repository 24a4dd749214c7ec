import { useEffect, useState } from 'react';
import { greyOf } from '../../app/document/color';
import { WHOLE_PICTURE, type Place } from '../../app/document/projection';
import type { Probed } from '../../app/protocol/child-calls';
import { latestWins } from '../../app/protocol/latest-wins';
import { formatCount } from '../format';
import { useRenderState } from '../store/render-store';
import { useWindowState } from '../store/window-store';
import { tracedCanvas } from '../viewport/picture';
import { usePointer } from '../viewport/pointer';
import { Facts } from '../widgets/Facts';

const REFRESH_MS = 500;
const MIDDLE_GREY = 0.18;
const LIGHT_VIEWS = ['beauty', 'direct', 'indirect', 'emission'];

const reader = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

function factsOf(place: Place, { linear, samples }: Probed): Record<string, string> {
  const { frame } = useRenderState.getState();
  const { x: left, y: top, width, height } = frame!.region ?? WHOLE_PICTURE;
  const [x, y] = [((place.x - left) / width) * frame!.width, ((place.y - top) / height) * frame!.height].map(
    Math.floor,
  );
  reader.clearRect(0, 0, 1, 1);
  reader.drawImage(tracedCanvas()!, x, y, 1, 1, 0, 0, 1, 1);
  const [red, green, blue, alpha] = linear;
  const stops = Math.log2(greyOf(red, green, blue) / MIDDLE_GREY) + frame!.exposureStops;
  const isLight = LIGHT_VIEWS.includes(useWindowState.getState().settings.view) && Number.isFinite(stops);
  return {
    Pixel: `${x}, ${y}`,
    Linear: [red, green, blue].map((value) => value.toPrecision(3)).join('  '),
    Alpha: alpha.toFixed(2),
    Shown: [...reader.getImageData(0, 0, 1, 1).data.subarray(0, 3)].join('  '),
    'From middle grey': isLight ? `${stops > 0 ? '+' : ''}${stops.toFixed(1)} stops` : '–',
    Samples: formatCount(samples),
  };
}

/** Reads the pixel under the pointer: as light, and as shown. */
export function ProbeCard() {
  const [facts, setFacts] = useState<Record<string, string> | null>(null);
  useEffect(() => {
    const probe = latestWins(async (place: Place) => {
      const probed = await window.tessera.probe(place);
      if (probed && tracedCanvas()) setFacts(factsOf(place, probed));
    }, reportError);
    const refresh = () => {
      const { place } = usePointer.getState();
      if (place) probe(place);
    };
    const timer = setInterval(refresh, REFRESH_MS);
    const unsubscribe = usePointer.subscribe(refresh);
    return () => {
      unsubscribe();
      clearInterval(timer);
    };
  }, []);
  return (
    <section className="card legend probe" aria-label="Pixel probe">
      <h2>Pixel probe</h2>
      {facts ? <Facts rows={facts} /> : <p>Point at the image.</p>}
    </section>
  );
}
