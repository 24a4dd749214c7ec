import { CircleAlert, CircleCheck, TriangleAlert, X } from 'lucide-react';
import { Toast } from 'radix-ui';
import { run, useWindowState } from '../store/window-store';
import { FindButtons } from '../widgets/FindButtons';

/** An error stays until it is dismissed. */
const KINDS = {
  info: { Icon: CircleCheck, durationMs: 6000 },
  warning: { Icon: TriangleAlert, durationMs: 20_000 },
  error: { Icon: CircleAlert, durationMs: Infinity },
};

export function Notices() {
  const notices = useWindowState((state) => state.notices);
  return (
    <Toast.Provider>
      {notices.map(({ id, kind, title, detail, missingOf, offers }) => {
        const { Icon, durationMs } = KINDS[kind];
        return (
          <Toast.Root
            key={id}
            className="card notice"
            data-kind={kind}
            data-testid="notice"
            open
            duration={offers ? Infinity : durationMs}
            onOpenChange={() => void window.tessera.dismissNotice(id)}
          >
            <Icon />
            <div className="selectable">
              <Toast.Title className="notice-title">{title}</Toast.Title>
              <Toast.Description className="notice-detail">{detail}</Toast.Description>
              {missingOf && <FindButtons of={missingOf} />}
              {offers && (
                <div className="find-buttons">
                  {offers.map(({ label, command }) => (
                    <button key={command} className="button small" onClick={() => run(command)}>
                      {label}
                    </button>
                  ))}
                </div>
              )}
            </div>
            <Toast.Close className="button quiet" aria-label="Dismiss">
              <X />
            </Toast.Close>
          </Toast.Root>
        );
      })}
      <Toast.Viewport className="notices" />
    </Toast.Provider>
  );
}
