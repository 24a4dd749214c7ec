import { Cpu, Gpu } from 'lucide-react';
import { Area, AreaChart, XAxis, YAxis } from 'recharts';
import { formatCount, formatDuration, formatRate } from '../format';
import { RATE_HISTORY_LENGTH, useRenderState } from '../store/render-store';
import { useDevice } from '../store/use-device';
import { Figure } from '../widgets/Figure';
import { Section } from '../widgets/Section';
import { DetailsButton } from './DetailsButton';

function Device() {
  const device = useDevice();
  if (!device) return null;
  const gpuNote = device.hasWatchdog ? 'CUDA, with a watchdog, so launches stay short' : 'CUDA, with no watchdog';
  return (
    <div className="device selectable" data-testid="device">
      {device.kind === 'cuda' ? <Gpu /> : <Cpu />}
      <div>
        <strong>{device.name}</strong>
        <p>
          {device.kind === 'cuda'
            ? gpuNote
            : `On the CPU: ${device.reason}. The picture is the same as on an NVIDIA GPU, but comes more slowly.`}
        </p>
      </div>
    </div>
  );
}

function RayRateChart() {
  const rates = useRenderState((state) => state.rayRates);
  const points = rates.map((rate, index) => ({ age: index + 1 - rates.length, rate }));
  return (
    <div className="rate-chart" aria-hidden>
      <AreaChart
        responsive
        width="100%"
        height="100%"
        data={points}
        margin={{ top: 3, right: 0, bottom: 0, left: 0 }}
        accessibilityLayer={false}
      >
        <XAxis hide type="number" dataKey="age" domain={[1 - RATE_HISTORY_LENGTH, 0]} />
        <YAxis hide domain={[0, 'dataMax']} />
        <Area
          dataKey="rate"
          type="monotone"
          stroke="var(--accent)"
          strokeWidth={1.25}
          fill="var(--accent)"
          fillOpacity={0.12}
          activeDot={false}
          isAnimationActive={false}
        />
      </AreaChart>
    </div>
  );
}

function Figures() {
  const stats = useRenderState((state) => state.status?.stats);
  if (!stats) return null;
  return (
    <>
      <dl className="figures">
        <Figure
          label="Samples"
          value={formatCount(stats.samples)}
          note={`in ${formatDuration(stats.seconds * 1000)}`}
        />
        <Figure
          label="Longest launch"
          value={formatDuration(stats.launches.longestMs)}
          note={`of ${stats.launches.budgetMs} ms`}
        />
      </dl>
      <div className="rate">
        <dl className="figures">
          <Figure label="Rays a second" value={stats.seconds > 0 ? formatRate(stats.rays / stats.seconds) : '–'} />
        </dl>
        <RayRateChart />
      </div>
    </>
  );
}

export function PerformancePanel() {
  return (
    <Section title="Performance" action={<DetailsButton tab="Launches" />}>
      <Device />
      <Figures />
    </Section>
  );
}
