import { Box, ChevronRight, Cloud, Eye, EyeOff, Folder, Grip, Lightbulb, Spline } from 'lucide-react';
import type { MouseEvent } from 'react';
import { nameOf } from '../../app/document/edits/name-paths';
import type { Visibility } from '../../app/document/edits/visibility';
import { takesMaterials } from '../materials/dragging';
import { edit } from '../store/scene-store';
import { run, useWindowState } from '../store/window-store';
import { setUnfolded, type Row } from './rows';

interface ObjectRowProps {
  id: string;
  row: Row;
  top: number;
  rules: Visibility;
  isSelected: boolean;
  isCurrent: boolean;
  onChoose: (event: MouseEvent) => void;
}

const INDENT_PIXELS = 12;
const DEEPEST_INDENT = 8;
const SHAPE_ICONS = { triangles: Box, points: Grip, strands: Spline, volume: Cloud };

export function ObjectRow({
  id,
  row: { node, depth, isOpen },
  top,
  rules,
  isSelected,
  isCurrent,
  onChoose,
}: ObjectRowProps) {
  const { path } = node;
  const name = nameOf(path);
  const isHidden = rules.isHidden(node);
  const isFaint =
    rules.isOrIsUnder(node, (one) => rules.isHidden(one)) || (node.instance >= 0 && rules.isShutOut(node));
  const { move, rotate, scale, materials } = rules.editOf(node) ?? {};
  const shape = useWindowState(({ scene }) => scene?.objectShapes[node.instance] ?? 'triangles');
  const Icon = node.instance >= 0 ? SHAPE_ICONS[shape] : node.light >= 0 ? Lightbulb : Folder;
  /** The row's own buttons leave the selection alone. */
  const alone = (act: () => void) => ({
    tabIndex: -1,
    onDoubleClick: (event: MouseEvent) => event.stopPropagation(),
    onClick(event: MouseEvent) {
      event.stopPropagation();
      act();
    },
  });
  return (
    <div
      {...{ id, role: 'treeitem', className: 'object-row', title: path }}
      {...{ 'aria-label': name, 'aria-level': depth + 1, 'aria-expanded': isOpen, 'aria-selected': isSelected }}
      {...{ 'data-current': isCurrent, 'data-faint': isFaint }}
      style={{ translate: `0 ${top}px`, paddingLeft: 2 + INDENT_PIXELS * Math.min(depth, DEEPEST_INDENT) }}
      onClick={onChoose}
      onContextMenu={onChoose}
      onDoubleClick={() => run('frame-selection')}
      {...takesMaterials(() => ({ path }))}
    >
      {isOpen === undefined ? (
        <span className="twisty" />
      ) : (
        <button
          className="twisty"
          aria-label={`${isOpen ? 'Fold' : 'Unfold'} ${name}`}
          {...alone(() => setUnfolded([path], !isOpen))}
        >
          <ChevronRight />
        </button>
      )}
      <Icon />
      <span className="object-name">{name}</span>
      {(move ?? rotate ?? scale ?? materials) && <span className="edited-dot" title="Edited" />}
      <button
        className="eye"
        data-hidden={isHidden}
        aria-label={`${isHidden ? 'Show' : 'Hide'} ${name}`}
        {...alone(() => edit({ type: 'set-hidden', paths: [path], hidden: !isHidden }))}
      >
        {isHidden ? <EyeOff /> : <Eye />}
      </button>
    </div>
  );
}
