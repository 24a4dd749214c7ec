import { useWindowState } from '../../store/window-store';
import { NAVIGATION_LABELS } from '../../viewport/navigation';
import { Section } from '../../widgets/Section';
import { Segments } from '../../widgets/Segments';
import { SwitchField } from '../../widgets/SwitchField';

export function NavigationPanel() {
  const { navigation, trackpad } = useWindowState((state) => state.preferences);
  return (
    <Section title="Navigation" summary={NAVIGATION_LABELS[navigation]}>
      <Segments
        label="Mouse as in"
        options={NAVIGATION_LABELS}
        value={navigation}
        onChange={(next) => void window.tessera.changePreferences({ navigation: next })}
      />
      <SwitchField
        label="Trackpad"
        note="Two fingers orbit"
        isOn={trackpad}
        onChange={(next) => void window.tessera.changePreferences({ trackpad: next })}
      />
    </Section>
  );
}
