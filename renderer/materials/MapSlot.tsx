import { ImagePlus, Image as ImageIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ROLE_LABELS, SCALAR_ROLES, type TextureRole } from '../../app/document/material';
import { plainText } from '../../app/document/plain-text';
import type { EditRequest } from '../../app/protocol/edit-requests';
import { edit } from '../store/scene-store';
import { Hint } from '../widgets/Hint';
import { ResetButton } from '../widgets/ResetButton';
import { useEdited } from './editing';

const CHANNELS = ['R', 'G', 'B', 'A'];

function MapDetails({ role }: { role: TextureRole }) {
  const { material, own, id } = useEdited();
  const [slot, given] = [material.textures[role], own.maps?.[role]];
  if (!slot && given === undefined) return null;
  const label = `${ROLE_LABELS[role]} map`;
  const change = (change: Extract<EditRequest, { type: 'change-map' }>['change']) =>
    edit({ type: 'change-map', id, role, change });
  const isScalar = SCALAR_ROLES.includes(role);
  const isNormal = role === 'normal' || role === 'clearcoatNormal';
  const name = given
    ? plainText(given.path.slice(given.path.lastIndexOf('/') + 1))
    : slot
      ? 'The file’s map'
      : 'No map';
  return (
    <div className="map-details" role="group" aria-label={label}>
      <span className="note" title={given?.path}>
        {name}
      </span>
      {given && isScalar && (
        <select
          className="chooser"
          aria-label={`Channel of the ${label}`}
          value={slot?.channel}
          onChange={({ target }) => change({ channel: Number(target.value) })}
        >
          {CHANNELS.map((letter, channel) => (
            <option key={letter} value={channel}>
              {letter}
            </option>
          ))}
        </select>
      )}
      {given && (isScalar || isNormal) && (
        <button className="chip" aria-pressed={given.invert ?? false} onClick={() => change({ invert: !given.invert })}>
          {isNormal ? 'DirectX' : 'Invert'}
        </button>
      )}
      {given !== undefined && (
        <ResetButton label={`Reset the ${label}`} usual="the file’s" onClick={() => change('reset')} />
      )}
      {slot && (
        <button className="chip" aria-label={`Remove the ${label}`} onClick={() => change('empty')}>
          <X />
        </button>
      )}
    </div>
  );
}

/** A field with a slot beside it. An image can be dropped anywhere on the row. */
export function WithMap({ role, children }: { role?: TextureRole; children: ReactNode }) {
  const { material, id } = useEdited();
  if (!role) return <div className="with-map">{children}</div>;
  const isFilled = role in material.textures;
  return (
    <div className="with-map" data-map-role={role}>
      {children}
      <Hint text={`${ROLE_LABELS[role]} map: choose an image, or drop one here`}>
        <button
          className="map-slot"
          data-filled={isFilled}
          aria-label={`Choose a ${ROLE_LABELS[role]} map`}
          onClick={() => void window.tessera.chooseMaps({ id, role })}
        >
          {isFilled ? <ImageIcon /> : <ImagePlus />}
        </button>
      </Hint>
      <MapDetails role={role} />
    </div>
  );
}
