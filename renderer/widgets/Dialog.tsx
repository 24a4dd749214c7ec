import { X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useTools } from '../store/tool-store';

export function closeDialog(): void {
  useTools.setState({ dialog: null });
}

/** Modal for as long as it is mounted. */
export function Dialog({ title, className, children }: { title: string; className: string; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current!.showModal();
    dialog.current!.focus();
  }, []);
  return (
    <dialog ref={dialog} className={`card dialog ${className}`} aria-label={title} tabIndex={-1} onClose={closeDialog}>
      <header>
        <h2>{title}</h2>
        <button className="button quiet" aria-label="Close" onClick={closeDialog}>
          <X />
        </button>
      </header>
      {children}
    </dialog>
  );
}
