// A crate file's paths: a tree in depth-first order, whose entries say where their next sibling is.
import { childPath } from '../paths';
import { readPackedInts } from './compression';
import { damaged, itemOf, type Cursor } from './cursor';

export interface PathEntry {
  /** The index of its parent's path, or -1 for the root. */
  parent: number;
  /** A prim's or a property's name, or a variant's key. */
  name: string;
  /** Without variant selections. */
  path: string;
}

/** `child` and `sibling` are the positions of other entries. */
interface StoredEntry {
  index: number;
  token: number;
  isProperty: boolean;
  child?: number;
  sibling?: number;
}

const [HAS_CHILD, HAS_SIBLING, IS_PROPERTY] = [1, 2, 4];
const ONLY_CHILD = -1;

function packedEntries(cursor: Cursor, most: number): (position: number) => StoredEntry {
  const count = cursor.i64();
  if (count > most) throw damaged('it holds more paths than it counts');
  const [indices, tokens, jumps] = [0, 1, 2].map(() => readPackedInts(cursor, count));
  return (position) => {
    const jump = itemOf(jumps, position, 'path');
    return {
      index: indices[position],
      token: Math.abs(tokens[position]),
      isProperty: tokens[position] < 0,
      child: jump > 0 || jump === ONLY_CHILD ? position + 1 : undefined,
      sibling: jump >= 0 ? position + Math.max(jump, 1) : undefined,
    };
  };
}

function plainEntries(cursor: Cursor, padding: number): (position: number) => StoredEntry {
  return (position) => {
    cursor.at = position + padding;
    const [index, token, bits] = [cursor.u32(), cursor.u32(), cursor.u32()];
    const sibling = bits & HAS_SIBLING ? (bits & HAS_CHILD ? cursor.i64() : cursor.at) : undefined;
    return {
      index,
      token,
      isProperty: !!(bits & IS_PROPERTY),
      child: bits & HAS_CHILD ? cursor.at : undefined,
      sibling,
    };
  };
}

/** The empty path has an index and no entry. */
export function readPathTree(
  cursor: Cursor,
  count: number,
  tokens: string[],
  layout: 'packed' | 'plain' | 'padded',
): PathEntry[] {
  const pending = [{ position: layout === 'packed' ? 0 : cursor.at, parent: -1 }];
  const entryAt =
    layout === 'packed' ? packedEntries(cursor, count) : plainEntries(cursor, layout === 'padded' ? 4 : 0);
  const paths = new Array<PathEntry>(count);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { position, parent } = next;
    const { index, token, isProperty, child, sibling } = entryAt(position);
    if (index < 0 || index >= count || paths[index]) throw damaged('its paths do not form a tree');
    const name = parent < 0 ? '' : itemOf(tokens, token, 'name');
    const above = parent < 0 ? '/' : paths[parent].path;
    const path = isProperty ? `${above}.${name}` : name.startsWith('{') ? above : childPath(above, name);
    paths[index] = { parent, name, path };
    if (sibling !== undefined) pending.push({ position: sibling, parent });
    if (child !== undefined) pending.push({ position: child, parent: index });
  }
  return paths;
}
