import { RotateCcw } from 'lucide-react';
import { Hint } from './Hint';

/** Takes a setting back to its default, which `usual` describes. */
export function ResetButton({ label, usual, onClick }: { label: string; usual: string | number; onClick: () => void }) {
  return (
    <Hint text={`Back to the default, ${usual}`}>
      <button className="chip" aria-label={label} onClick={onClick}>
        <RotateCcw />
      </button>
    </Hint>
  );
}
