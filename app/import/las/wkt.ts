// The units of a coordinate system in well-known text, version 1 or 2.
import { UNITS } from '../../document/units';
import type { StatedUnits } from './geo-keys';

interface Node {
  keyword: string;
  name?: string;
  numbers: number[];
  children: Node[];
}

const DEEPEST = 32;
const TOKEN = /"([^"]*)"|([a-z_]\w*)\s*[[(]|([\])])|([-+]?[\d.]+(?:e[-+]?\d+)?)/gi;

function parse(text: string): Node {
  const open: Node[] = [{ keyword: '', numbers: [], children: [] }];
  for (const match of text.matchAll(TOKEN)) {
    const [name, keyword, close, number] = [1, 2, 3, 4].map((group) => match.at(group));
    const current = open[open.length - 1];
    if (open.length > DEEPEST) break;
    if (keyword) {
      const node = { keyword: keyword.toUpperCase(), numbers: [], children: [] };
      current.children.push(node);
      open.push(node);
    } else if (close && open.length > 1) open.pop();
    else if (number) current.numbers.push(Number(number));
    else current.name ??= name;
  }
  return open[0];
}

function find(node: Node, keyword: RegExp): Node | undefined {
  if (keyword.test(node.keyword)) return node;
  return node.children.map((child) => find(child, keyword)).find(Boolean);
}

/** A system's own unit, or that of its axes, and not those of its ellipsoid and its projection. */
function unitOf(system: Node | undefined): number | undefined {
  const own = system?.children.flatMap((child) => (child.keyword === 'AXIS' ? child.children : [child]));
  const unit = own?.find(({ keyword }) => /^(LENGTH)?UNIT$/.test(keyword));
  const metres = unit?.numbers.at(0);
  // Some writers name a foot and give it the size 1.
  return metres === 1 && /foot|feet/i.test(unit?.name ?? '') ? UNITS.ft : metres;
}

export function wktUnits(text: string): StatedUnits {
  const root = parse(text);
  const flat = find(root, /^(PROJ(CS|CRS|ECTEDCRS)|LOCAL_CS|ENG(INEERING)?CRS|GEOCCS)$/);
  return {
    isGeographic: !flat && find(root, /^(GEOG(CS|CRS|RAPHICCRS)|GEOD(ETIC)?CRS)$/) !== undefined,
    across: unitOf(flat),
    up: unitOf(find(root, /^VERT(_CS|CS|CRS|ICALCRS)$/)),
  };
}
