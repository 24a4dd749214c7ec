/** One term of a `dl.figures`. */
export function Figure({ label, value, note }: { label: string; value: string; note?: string }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd data-testid={label}>
        {value} {note && <small>{note}</small>}
      </dd>
    </div>
  );
}
