import { ChevronRight, EyeOff, FileQuestion, Info, SunMedium, Wrench, type LucideIcon } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import { useMemo, useState } from 'react';
import { counted } from '../../app/document/counted';
import { formatCount } from '../format';
import { useWindowState } from '../store/window-store';
import { FindButton } from '../widgets/FindButtons';
import { Section } from '../widgets/Section';
import { matching, reportLinesOf, type LineKind, type ReportLine } from './report-lines';

/** In the order shown. */
const GROUPS: Record<LineKind, { title: string; Icon: LucideIcon }> = {
  missing: { title: 'Missing', Icon: FileQuestion },
  ignored: { title: 'Ignored', Icon: EyeOff },
  repaired: { title: 'Repaired', Icon: Wrench },
  light: { title: 'Light', Icon: SunMedium },
  assumed: { title: 'Assumed', Icon: Info },
};
const LINES_AT_A_TIME = 100;
/** A longer report gets a filter. */
const SHORT_REPORT = 10;

function Aside({ text, className }: { text: string; className: string }) {
  return (
    <span className={className} title={text}>
      <bdi>{text}</bdi>
    </span>
  );
}

/** A model is named above the first of its lines. */
function Line({ line, above }: { line: ReportLine; above?: ReportLine }) {
  const { kind, entry, type, name, folder, text, model } = line;
  return (
    <li>
      {model && model !== above?.model && <Aside className="report-model" text={model} />}
      <p className="selectable">
        <span className="faint">{type}</span> <bdi>{name}</bdi>
        {folder && <Aside className="report-folder" text={folder} />}
        <span className="report-text">{text}</span>
      </p>
      {kind === 'missing' && <FindButton of="scene" pick="file" entry={entry} label={`Locate ${name}`} />}
    </li>
  );
}

function Group({ kind, lines }: { kind: LineKind; lines: ReportLine[] }) {
  const { title, Icon } = GROUPS[kind];
  const [shown, setShown] = useState(LINES_AT_A_TIME);
  return (
    <Collapsible.Root
      className="report-group"
      data-kind={kind}
      role="group"
      aria-label={title}
      defaultOpen={kind !== 'assumed'}
    >
      <div className="report-heading">
        <Collapsible.Trigger>
          <Icon />
          <strong>{title}</strong>
          <span className="faint">{formatCount(lines.length)}</span>
          <ChevronRight className="fold" />
        </Collapsible.Trigger>
        {kind === 'missing' && <FindButton of="scene" pick="folder" />}
      </div>
      <Collapsible.Content asChild>
        <ul>
          {lines.slice(0, shown).map((line, index) => (
            <Line key={index} line={line} above={lines[index - 1]} />
          ))}
          {lines.length > shown && (
            <li>
              <button className="button small" onClick={() => setShown(shown + LINES_AT_A_TIME)}>
                Show more ({formatCount(lines.length - shown)} left)
              </button>
            </li>
          )}
        </ul>
      </Collapsible.Content>
    </Collapsible.Root>
  );
}

function Report({ lines }: { lines: ReportLine[] }) {
  const [query, setQuery] = useState('');
  const hasFilter = lines.length > SHORT_REPORT;
  const found = useMemo(() => (hasFilter ? matching(lines, query) : lines), [hasFilter, lines, query]);
  return (
    <>
      {hasFilter && (
        <input
          className="filter"
          type="search"
          aria-label="Filter the report"
          placeholder="Filter"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
      )}
      {(Object.keys(GROUPS) as LineKind[]).map((kind) => {
        const group = found.filter((line) => line.kind === kind);
        return group.length > 0 && <Group key={kind} kind={kind} lines={group} />;
      })}
      {found.length === 0 && <p className="note">No line matches.</p>}
    </>
  );
}

export function ReportPanel() {
  const scene = useWindowState((state) => state.scene);
  const lines = useMemo(() => (scene ? reportLinesOf(scene) : []), [scene]);
  if (!scene || lines.length === 0) return null;
  const warnings = lines.filter(({ kind }) => kind !== 'assumed').length;
  return (
    <Section title="Import report" summary={warnings > 0 && counted(warnings, 'warning')}>
      <Report key={scene.models[0].id} lines={lines} />
    </Section>
  );
}
