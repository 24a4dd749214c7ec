import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useMemo, useRef, useState, type KeyboardEvent, type MouseEvent } from 'react';
import type { Visibility } from '../../app/document/edits/visibility';
import { edit, selectObjects, toggleSelected, useSceneState } from '../store/scene-store';
import { ObjectRow } from './ObjectRow';
import { reveal, setUnfolded, type Row } from './rows';

const ROW_PIXELS = 22;
const PAGE_ROWS = 20;

export function ObjectList({ rows, rules }: { rows: Row[]; rules: Visibility }) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const paths = useSceneState((state) => state.selection.paths);
  const selected = useMemo(() => new Set(paths), [paths]);
  /** Where a range starts, and where the keys are. */
  const [cursor, setCursor] = useState<{ anchor: string; path: string } | null>(null);
  const currentPath = cursor && (paths.length === 0 || selected.has(cursor.path)) ? cursor.path : paths.at(-1);
  const placeOf = (path: string | undefined) => rows.findIndex(({ node }) => node.path === path);
  const current = useMemo(() => rows.findIndex(({ node }) => node.path === currentPath), [rows, currentPath]);
  // eslint-disable-next-line react-hooks/incompatible-library -- No compiler memoises this component.
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 8,
  });

  useEffect(() => void (currentPath !== undefined && reveal(currentPath)), [currentPath]);
  // Selecting brings the transform's panel, which takes room from the list.
  const height = list.scrollRect?.height;
  useEffect(() => void (current >= 0 && list.scrollToIndex(current)), [current, height, list]);

  function choose(index: number, { shiftKey, ctrlKey }: KeyboardEvent | MouseEvent): void {
    const { path } = rows[index].node;
    const from = shiftKey ? placeOf(cursor && selected.has(cursor.anchor) ? cursor.anchor : currentPath) : -1;
    setCursor({ anchor: from < 0 ? path : rows[from].node.path, path });
    if (from >= 0)
      selectObjects(rows.slice(Math.min(from, index), Math.max(from, index) + 1).map(({ node }) => node.path));
    else if (ctrlKey) toggleSelected(path);
    else selectObjects([path]);
  }

  function onPointer(index: number, event: MouseEvent): void {
    const isMenu = event.type === 'contextmenu';
    if (!isMenu || !selected.has(rows[index].node.path)) choose(index, event);
    if (isMenu) void window.tessera.showObjectMenu(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { node, isOpen } = (rows[current] as Row | undefined) ?? {};
    const goTo = (index: number) => () => choose(Math.min(Math.max(index, 0), rows.length - 1), event);
    const parent = node?.parent ? placeOf(node.parent.path) : -1;
    const actions = new Map<string, () => void>([
      ['ArrowDown', goTo(current + 1)],
      ['ArrowUp', goTo(current - 1)],
      ['PageDown', goTo(current + PAGE_ROWS)],
      ['PageUp', goTo(current - PAGE_ROWS)],
      ['Home', goTo(0)],
      ['End', goTo(Infinity)],
      ['ArrowRight', isOpen === false ? () => setUnfolded([node!.path], true) : goTo(current + Number(isOpen ?? 0))],
      ['ArrowLeft', isOpen ? () => setUnfolded([node!.path], false) : goTo(parent < 0 ? current : parent)],
      [' ', () => node && edit({ type: 'set-hidden', paths, hidden: !rules.isHidden(node) })],
      ['ContextMenu', () => void window.tessera.showObjectMenu(undefined)],
    ]);
    if (!actions.has(event.key) || rows.length === 0) return;
    event.preventDefault();
    actions.get(event.key)!();
  }

  return (
    <div
      ref={scroller}
      className="object-list"
      role="tree"
      aria-label="Objects"
      aria-multiselectable
      aria-activedescendant={current < 0 ? undefined : `${id}${current}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <ObjectRow
            key={rows[index].node.path}
            id={`${id}${index}`}
            row={rows[index]}
            top={start}
            rules={rules}
            isSelected={selected.has(rows[index].node.path)}
            isCurrent={index === current}
            onChoose={(event) => onPointer(index, event)}
          />
        ))}
      </div>
    </div>
  );
}
