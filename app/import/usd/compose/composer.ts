import { LIMITS, checkLimit } from '../../limits';
import type { Report } from '../../report';
import { namesOf } from '../paths';
import { Expansion, checkArcDepth, hasArcs } from './expansion';
import type { LayerStack, LayerStacks } from './layer-stacks';
import { descend, stackRoot, type Site, type VariantChoice } from './site';

const needsArcs = (site: Site): boolean => site.specs.some(hasArcs) || site.children.some(needsArcs);

/** Follows the composition arcs of prims, in the order of strength that OpenUSD's glossary calls LIVERPS. */
export class Composer {
  /** The finished trees of prims below which an arc points. Null marks one that is under way. */
  private readonly ancestors = new Map<LayerStack, Map<string, Site | null>>();
  private underWay = 0;

  constructor(
    readonly stacks: LayerStacks,
    readonly report: Report,
  ) {}

  /** Adds to a tree from `descend` the arcs that are written at its own level. `forced` overrides its variants. */
  async complete(root: Site, forced?: Map<string, string>): Promise<Site> {
    if (!needsArcs(root)) return root;
    checkArcDepth(++this.underWay);
    await new Expansion(this, root, new Map(forced)).run();
    this.underWay--;
    return root;
  }

  /** The opinions at `path` and those that its ancestors' arcs bring, or null if finding them leads back here. */
  async siteAt(stack: LayerStack, path: string, choices: VariantChoice[]): Promise<Site | null> {
    const known = this.ancestors.get(stack) ?? new Map<string, Site | null>();
    this.ancestors.set(stack, known);
    const names = namesOf(path);
    checkLimit(names.length, LIMITS.nodeDepth, 'levels of prims');
    let site = stackRoot(stack);
    let key = '';
    for (const [level, name] of names.entries()) {
      site = descend(site, name);
      if (level === names.length - 1) break;
      const forced = choices.find((choice) => choice.path === site.path)?.selection;
      key += `/${name}${forced ? JSON.stringify([...forced]) : ''}`;
      if (!known.has(key)) {
        known.set(key, null);
        known.set(key, await this.complete(site, forced));
      }
      const ancestor = known.get(key);
      if (!ancestor) return null;
      site = ancestor;
    }
    return site;
  }
}
