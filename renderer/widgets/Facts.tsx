/** Labels and their values, a pair to a line. */
export function Facts({ rows }: { rows: Record<string, string> }) {
  return (
    <dl className="facts selectable">
      {Object.entries(rows).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd data-testid={label}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
