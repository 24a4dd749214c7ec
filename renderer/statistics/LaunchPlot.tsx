import { Area, ComposedChart, Line, Tooltip, XAxis, YAxis, type TooltipContentProps } from 'recharts';
import type { LaunchRecord } from '../../app/document/stats';
import { formatCount, formatDuration } from '../format';
import { Swatch } from '../widgets/ShareBar';

const COLORS = { 'Launch time': 'var(--accent)', Budget: 'var(--text)', 'Parked rays': 'var(--warning)' };
const AXIS = { stroke: 'var(--track)', tick: { fill: 'var(--faint)', fontSize: 10 } };
const SERIES = { type: 'step', dot: false, activeDot: false, isAnimationActive: false } as const;
const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact' });
/** Parked rays keep to the foot of the plot, under the launch times. */
const PARKED_HEADROOM = 4;

function LaunchHint({ payload: [point] }: TooltipContentProps) {
  if (!point) return null;
  const { ms, budgetMs, parkedRays } = point.payload as LaunchRecord;
  return (
    <div className="hint">
      {formatDuration(ms)} of {budgetMs} ms, {formatCount(parkedRays)} rays parked
    </div>
  );
}

export function LaunchPlot({ launches }: { launches: LaunchRecord[] }) {
  const points = launches.map((launch, index) => ({ ...launch, age: launches.length - 1 - index }));
  const mostParked = Math.max(...launches.map(({ parkedRays }) => parkedRays));
  return (
    <figure className="launch-plot">
      <figcaption>
        <ul className="key">
          {Object.entries(COLORS).map(([label, color]) => (
            <li key={label}>
              <Swatch color={color} />
              {label}
            </li>
          ))}
        </ul>
        <span className="note">The last {launches.length} launches, the newest at the right</span>
      </figcaption>
      <ComposedChart responsive width="100%" height="100%" data={points} aria-label="Launch times against the budget">
        <XAxis hide dataKey="age" />
        <YAxis {...AXIS} width={52} unit=" ms" domain={[0, 'auto']} />
        <YAxis
          {...AXIS}
          yAxisId="parked"
          orientation="right"
          width={40}
          hide={mostParked === 0}
          domain={[0, PARKED_HEADROOM * Math.max(mostParked, 1)]}
          ticks={[0, mostParked]}
          tickFormatter={(rays: number) => COMPACT.format(rays)}
        />
        <Tooltip content={LaunchHint} cursor={{ stroke: 'var(--faint)' }} isAnimationActive={false} />
        <Area {...SERIES} dataKey="ms" stroke={COLORS['Launch time']} fill={COLORS['Launch time']} fillOpacity={0.15} />
        <Line {...SERIES} dataKey="budgetMs" stroke={COLORS.Budget} strokeDasharray="4 3" />
        <Area {...SERIES} yAxisId="parked" dataKey="parkedRays" stroke="none" fill={COLORS['Parked rays']} />
      </ComposedChart>
    </figure>
  );
}
