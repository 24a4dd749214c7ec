// The tree of places that hold opinions about one prim, which OpenUSD calls its prim index.
import type { PrimSpec, TimeMap } from '../layer';
import { childPath, isWithin } from '../paths';
import { SAME_TIME, chainTime, type LayerStack, type StackedLayer } from './layer-stacks';

/** The strongest first. */
const ARC_KINDS = ['inherits', 'variant', 'references', 'payload', 'specializes'] as const;

/** How a site is brought into its parent. */
export interface Arc {
  kind: (typeof ARC_KINDS)[number];
  /** Paths below `from` lie below `to` in the parent. */
  from: string;
  to: string;
  /** Whether other paths mean the same in the parent. They do not across a reference to another file. */
  keepsOtherPaths: boolean;
  time: TimeMap;
}

export interface LayerSpec extends StackedLayer {
  spec: PrimSpec;
}

export interface VariantChoice {
  path: string;
  selection: Map<string, string>;
}

/** A path in a layer stack. */
export interface Site {
  stack: LayerStack;
  path: string;
  /** The strongest first. */
  specs: LayerSpec[];
  /** The root has none. */
  link?: { parent: Site; arc: Arc };
  /** How many levels above this prim the arc was written. */
  age: number;
  /** The strongest first. */
  children: Site[];
  /** The variants taken at this path and above it, which an arc to a neighbouring prim must take too. */
  choices: VariantChoice[];
}

/** A spec, with its time mapped to the stage's. */
export interface Opinion extends LayerSpec {
  site: Site;
}

export function stackRoot(stack: LayerStack): Site {
  return {
    stack,
    path: '/',
    specs: stack.map((entry) => ({ ...entry, spec: entry.layer.root })),
    age: 0,
    children: [],
    choices: [],
  };
}

export function attach(parent: Site, arc: Arc, site: Site): void {
  site.link = { parent, arc };
  site.age = 0;
  const rank = ({ link }: Site): number => (link ? ARC_KINDS.indexOf(link.arc.kind) : 0);
  const weaker = parent.children.findIndex((other) => (rank(other) - rank(site) || other.age) > 0);
  parent.children.splice(weaker < 0 ? parent.children.length : weaker, 0, site);
}

/**
 * The tree for the child `name`, before the child's own arcs are added. Branches with no opinions are dropped.
 * Below an instance only the arcs written on the instance count, so that all its copies are alike.
 */
export function descend(site: Site, name: string, isInstance = false): Site {
  const specs: LayerSpec[] = [];
  for (const { layer, time, spec: parent } of isInstance ? [] : site.specs) {
    const spec = parent.children.get(name);
    if (spec) specs.push({ layer, time, spec });
  }
  const path = childPath(site.path, name);
  const result: Site = { ...site, path, specs, link: undefined, age: site.age + 1, children: [] };
  for (const child of site.children) {
    const below = descend(child, name, isInstance && child.age > 0);
    below.link = child.link && { parent: result, arc: child.link.arc };
    if (below.specs.length + below.children.length > 0) result.children.push(below);
  }
  return result;
}

const isSpecialized = ({ link }: Site): boolean => link?.arc.kind === 'specializes';

/** Whether an arc is written on the prim itself, and not only on its ancestors. */
export const hasOwnArc = ({ children }: Site): boolean => children.some((child) => child.age === 0 || hasOwnArc(child));

/** The strongest first. What is specialized is weaker than all else, wherever in the tree it is. */
export function sitesInOrder(root: Site): Site[] {
  const sites: Site[] = [];
  const deferred = [root];
  const visit = (site: Site): void => {
    sites.push(site);
    deferred.push(...site.children.filter(isSpecialized));
    for (const child of site.children) if (!isSpecialized(child)) visit(child);
  };
  for (const site of deferred) visit(site);
  return sites;
}

export function opinionsOf(root: Site): Opinion[] {
  const opinions: Opinion[] = [];
  for (const site of sitesInOrder(root)) {
    let toStage = SAME_TIME;
    for (let { link } = site; link; link = link.parent.link) toStage = chainTime(link.arc.time, toStage);
    for (const { layer, time, spec } of site.specs)
      opinions.push({ layer, spec, site, time: chainTime(toStage, time) });
  }
  return opinions;
}

export const movedBy = ({ from, to }: Arc, path: string): string | undefined =>
  isWithin(path, from) ? to + path.slice(from.length) : undefined;

/** What a path that is written at `site` means on the stage. It means nothing if it leads out of a referenced prim. */
export function stagePath(site: Site, written: string): string | undefined {
  let path: string | undefined = written;
  for (let { link } = site; link && path; link = link.parent.link) {
    path = movedBy(link.arc, path) ?? (link.arc.keepsOtherPaths ? path : undefined);
  }
  return path;
}
