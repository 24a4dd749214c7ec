import { Bar, BarChart, XAxis, YAxis } from 'recharts';

export interface Share {
  name: string;
  value: number;
  color: string;
}

/** Told apart on a dark ground, and by neighbours in a bar. */
const SERIES_COLORS = [
  '#6ea8fe',
  '#58c4b0',
  '#e5b567',
  '#c792ea',
  '#ef8a73',
  '#93c572',
  '#e58fb8',
  '#8f9bb3',
  '#d6d2c4',
];
const NO_MARGIN = { top: 0, right: 0, bottom: 0, left: 0 };

export function seriesColor(index: number): string {
  return SERIES_COLORS[index % SERIES_COLORS.length];
}

export function Swatch({ color }: { color: string }) {
  return <span className="swatch" style={{ background: color }} />;
}

/** One stacked bar of parts of a whole. The text beside it gives the figures, so screen readers skip it. */
export function ShareBar({ shares }: { shares: Share[] }) {
  const row = Object.fromEntries(shares.map(({ name, value }) => [name, value]));
  return (
    <div className="share-bar" aria-hidden>
      <BarChart
        // The chart stacks bars in the order that they first appeared, so other parts need a new one.
        key={Object.keys(row).join()}
        responsive
        width="100%"
        height="100%"
        layout="vertical"
        data={[row]}
        margin={NO_MARGIN}
        barCategoryGap={0}
        accessibilityLayer={false}
      >
        <XAxis hide type="number" domain={[0, 'dataMax']} />
        <YAxis hide type="category" />
        {shares.map(({ name, color }) => (
          <Bar key={name} dataKey={name} stackId="whole" fill={color} isAnimationActive={false} />
        ))}
      </BarChart>
    </div>
  );
}
