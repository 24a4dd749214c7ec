import { TriangleAlert } from 'lucide-react';
import { useWindowState } from '../store/window-store';
import { Section } from '../widgets/Section';

export function WarningsPanel() {
  const warnings = useWindowState((state) => state.scene?.warnings);
  if (!warnings?.length) return null;
  return (
    <Section title="Import warnings" summary={warnings.length}>
      <ul className="warnings selectable" tabIndex={0}>
        {warnings.map((warning, index) => (
          <li key={index}>
            <TriangleAlert />
            {warning}
          </li>
        ))}
      </ul>
    </Section>
  );
}
