import type { MemoryStats } from '../../app/document/stats';
import { memoryNotes } from './memory-words';

export function MemoryNotes({ memory }: { memory: MemoryStats }) {
  const notes = memoryNotes(memory);
  if (notes.length === 0) return null;
  return (
    <p className="memory-notes" data-testid="memory-notes">
      {notes.join(' ')} <span className="faint">That can cost speed, but never quality.</span>
    </p>
  );
}
