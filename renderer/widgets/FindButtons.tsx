import type { WindowRequest } from '../../app/protocol/window-calls';

type Request = WindowRequest<'findMissing'>;

/** Has main ask where missing files are. */
export function FindButton({ label, ...request }: Request & { label?: string }) {
  return (
    <button className="button small" aria-label={label} onClick={() => void window.tessera.findMissing(request)}>
      {request.pick === 'file' ? 'Locate…' : 'Search a folder…'}
    </button>
  );
}

export function FindButtons({ of }: Pick<Request, 'of'>) {
  return (
    <div className="find-buttons">
      <FindButton of={of} pick="file" />
      <FindButton of={of} pick="folder" />
    </div>
  );
}
