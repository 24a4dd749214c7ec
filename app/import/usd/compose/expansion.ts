import { LIMITS, checkLimit } from '../../limits';
import { quote } from '../../wording';
import { variantKey, type Reference } from '../layer';
import { absolutePath, isWithin } from '../paths';
import type { Composer } from './composer';
import { SAME_TIME, timeAcross, type LayerStack } from './layer-stacks';
import { composeList } from './list-ops';
import { attach, movedBy, sitesInOrder, type Arc, type LayerSpec, type Site } from './site';

type ClassKind = 'inherits' | 'specializes';

export const hasArcs = ({ spec }: LayerSpec): boolean =>
  !!(spec.references ?? spec.payload ?? spec.inherits ?? spec.specializes ?? spec.variantSetNames);

export const checkArcDepth = (depth: number): void =>
  checkLimit(depth, LIMITS.usdArcDepth, 'levels of references or more');

/** Adds to one prim's tree the sites that its arcs lead to. */
export class Expansion {
  private readonly expanded = new Set<Site>();
  private readonly pendingSets = new Map<Site, string[]>();
  private sites = 0;

  constructor(
    private readonly composer: Composer,
    private readonly root: Site,
    private readonly selection: Map<string, string>,
  ) {}

  /** Variants come last and one at a time, since any site may select them, and each may bring more sites. */
  async run(): Promise<void> {
    this.sites = sitesInOrder(this.root).length;
    do await this.expand(this.root);
    while (this.addVariant());
    const { selection } = this;
    if (selection.size === 0) return;
    for (const site of sitesInOrder(this.root)) site.choices = [...site.choices, { path: site.path, selection }];
  }

  private async expand(site: Site): Promise<void> {
    if (!this.expanded.has(site)) {
      this.expanded.add(site);
      await this.addArcs(site);
    }
    for (const child of [...site.children]) await this.expand(child);
    // A class below may have implied a new site here.
    if (site.children.some((child) => !this.expanded.has(child))) await this.expand(site);
  }

  private async addArcs(site: Site): Promise<void> {
    const specs = site.specs.filter(hasArcs);
    if (specs.length === 0) return;
    for (const kind of ['references', 'payload'] as const) {
      const references = composeList(
        specs,
        ({ spec }) => spec[kind],
        (reference, source) => ({ reference, source }),
        ({ reference: { asset, path, offset, scale } }) => [asset, path, offset, scale].join('\0'),
      );
      for (const { reference, source } of references) await this.addReference(site, kind, reference, source);
    }
    for (const kind of ['inherits', 'specializes'] as const) {
      for (const path of composeList(specs, ({ spec }) => spec[kind], String)) await this.addClass(site, kind, path);
    }
    this.pendingSets.set(
      site,
      composeList(specs, ({ spec }) => spec.variantSetNames, String),
    );
  }

  private ignore(text: string): void {
    this.composer.report.add('ignored', { type: 'object', name: this.root.path }, text);
  }

  private link(parent: Site, arc: Arc, site: Site): void {
    this.sites += sitesInOrder(site).length;
    checkLimit(this.sites, LIMITS.usdArcs, 'references, classes and variants behind one prim');
    attach(parent, arc, site);
  }

  /** Gives null if the arc would make a prim contain itself. */
  private async follow(parent: Site, arc: Arc, stack: LayerStack): Promise<Site | null> {
    const { from } = arc;
    let depth = 0;
    for (let above: Site | undefined = parent; above; above = above.link?.parent) {
      checkArcDepth(++depth);
      if (above.stack === stack && (isWithin(above.path, from) || isWithin(from, above.path))) return null;
    }
    const site = await this.composer.siteAt(stack, from, stack === parent.stack ? parent.choices : []);
    if (site) this.link(parent, arc, site);
    return site;
  }

  private async addReference(site: Site, kind: Arc['kind'], reference: Reference, source: LayerSpec): Promise<void> {
    const { asset } = reference;
    const stack = asset ? await this.composer.stacks.open(asset, source.layer) : site.stack;
    if (!stack) return;
    const { layer } = stack[0];
    const target = quote(`${asset}${reference.path && `<${reference.path}>`}`);
    const from = reference.path || absolutePath(String(layer.root.metadata.defaultPrim ?? ''), '/');
    if (from === '/') return this.ignore(`its reference to ${target} names no prim, and that layer has no default one`);

    const time = timeAcross(source, reference, asset ? layer : source.layer);
    const added = await this.follow(site, { kind, from, to: site.path, keepsOtherPaths: !asset, time }, stack);
    if (!added) this.ignore(`its reference to ${target} forms a loop, and is not followed`);
    else if (added.specs.length + added.children.length === 0) this.ignore(`its reference to ${target} finds no prim`);
  }

  /** Each layer stack that refers to this one may have opinions about the class too. */
  private async addClass(site: Site, kind: ClassKind, classPath: string): Promise<void> {
    const arcTo = (parent: Site, from: string): Arc => ({
      kind,
      from,
      to: parent.path,
      keepsOtherPaths: true,
      time: SAME_TIME,
    });
    if (!(await this.follow(site, arcTo(site, classPath), site.stack))) {
      return this.ignore(`its class ${quote(classPath)} forms a loop, and is not followed`);
    }
    let path = classPath;
    for (let below = site; below.link; below = below.link.parent) {
      const { parent, arc } = below.link;
      if (arc.kind === 'specializes') kind = arc.kind;
      const moved = movedBy(arc, path) ?? path;
      const isSame = ({ stack }: Site, other: string): boolean => stack === parent.stack && other === moved;
      const isKnown = isSame(below, path) || parent.children.some((child) => isSame(child, child.path));
      path = moved;
      if (isKnown || (arc.kind !== 'references' && arc.kind !== 'payload')) continue;
      const implied = await this.follow(parent, arcTo(parent, path), parent.stack);
      // What the class's ancestors refer to is in the tree already, at its proper strength.
      if (implied) implied.children = implied.children.filter(({ link }) => link?.arc.kind === 'variant');
    }
  }

  /** Adds the selected variant of the strongest set that has one, and says whether there was such a set. */
  private addVariant(): boolean {
    const sites = sitesInOrder(this.root);
    const written = sites.flatMap(({ specs }) => specs.flatMap(({ spec }) => spec.variantSelection ?? []));
    const selections = [this.selection, ...written];
    for (const site of sites) {
      const sets = this.pendingSets.get(site) ?? [];
      for (const [index, set] of sets.entries()) {
        const selected = selections.find((selection) => selection.has(set))?.get(set);
        if (selected === undefined) continue;
        this.selection.set(set, selected);
        sets.splice(index, 1);
        const specs = site.specs.flatMap((entry) => {
          const spec = entry.spec.variants?.get(variantKey(set, selected));
          return spec ? { ...entry, spec } : [];
        });
        const { stack, path, choices } = site;
        const arc: Arc = { kind: 'variant', from: path, to: path, keepsOtherPaths: true, time: SAME_TIME };
        this.link(site, arc, { stack, path, specs, choices, age: 0, children: [] });
        return true;
      }
    }
    for (const set of [...this.pendingSets.values()].flat()) {
      this.ignore(`its variant set ${quote(set)} has no selection, so none of its variants is shown`);
    }
    return false;
  }
}
