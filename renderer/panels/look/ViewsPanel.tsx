import { Plus, Video, X } from 'lucide-react';
import { AXIS_VIEWS } from '../../../app/document/framing';
import { namesOf } from '../../../app/document/fields';
import { keyOf, LABELS } from '../../../app/protocol/commands';
import { edit } from '../../store/scene-store';
import { run, useWindowState } from '../../store/window-store';
import { Chooser } from '../../widgets/Chooser';
import { Hint } from '../../widgets/Hint';
import { IconButton } from '../../widgets/IconButton';
import { Section } from '../../widgets/Section';
import { TextInput } from '../../widgets/TextInput';

export function ViewsPanel() {
  const saved = useWindowState((state) => state.viewNames);
  const cameras = useWindowState((state) => state.scene?.cameraNames) ?? [];
  return (
    <Section title="Views" summary={saved.length || undefined}>
      <div className="button-row">
        {namesOf(AXIS_VIEWS).map((side) => (
          <Hint key={side} text={`Look from the ${side}`} shortcut={keyOf(`view-${side}`)}>
            <button className="button small" onClick={() => run(`view-${side}`)}>
              {LABELS[`view-${side}`]}
            </button>
          </Hint>
        ))}
      </div>
      {cameras.length > 0 && (
        <Chooser
          label="File’s cameras"
          none="Look through…"
          names={cameras}
          value={null}
          onChange={(index) => index !== null && edit({ type: 'use-camera', of: 'file', index })}
        />
      )}
      {saved.map((name, index) => (
        <div key={index} className="saved-view">
          <IconButton
            label={`Go to ${name}`}
            icon={<Video />}
            onClick={() => edit({ type: 'use-camera', of: 'saved', index })}
          />
          <TextInput
            name={`Name of view ${index + 1}`}
            text={name}
            maxLength={200}
            onCommit={(typed) => edit({ type: 'rename-view', index, name: typed })}
          />
          <IconButton label={`Remove ${name}`} icon={<X />} onClick={() => edit({ type: 'remove-view', index })} />
        </div>
      ))}
      <div className="button-row">
        <button className="button small" onClick={() => run('save-view')}>
          <Plus /> Save this view
        </button>
      </div>
    </Section>
  );
}
