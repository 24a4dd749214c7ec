import type { Subject } from '../../../document/report';
import { LIMITS, checkLimit } from '../../limits';
import type { Layer, Metadata, Numbers, Value } from '../layer';
import { isWithin, namesOf } from '../paths';
import type { Composer } from './composer';
import { composeList } from './list-ops';
import { sampleAt } from './sampling';
import { descend, hasOwnArc, opinionsOf, stagePath, type Opinion, type Site } from './site';

export interface Stage {
  composer: Composer;
  /** In the root layer's time codes. Without it, an attribute gives its default value, or else its first sample. */
  time?: number;
  /** The first and last time codes of the samples that have been read. */
  sampled: { start: number; end: number };
}

const keyOf = (opinions: Opinion[]): string =>
  opinions.map(({ spec, time }) => `${spec.id}:${time.offset}:${time.scale}`).join();

/** A composed prim. Its children are composed when they are asked for. A value of the wrong kind reads as absent. */
export class Prim {
  readonly path: string;
  readonly typeName: string;
  private readonly depth: number;
  /** The strongest first. */
  private readonly opinions: Opinion[];
  private found?: Map<string, Prim>;

  constructor(
    private readonly stage: Stage,
    private readonly site: Site,
    readonly name = '',
    readonly parent?: Prim,
  ) {
    this.path = site.path;
    this.depth = parent ? parent.depth + 1 : 0;
    checkLimit(this.depth, LIMITS.nodeDepth, 'levels of prims');
    this.opinions = opinionsOf(site);
    this.typeName = this.opinions.find(({ spec }) => spec.typeName)?.spec.typeName ?? '';
  }

  /** Prims with the same key have the same values and children, as the copies of a referenced asset do. */
  get key(): string {
    return keyOf(this.opinions);
  }

  /** Equal for prims that differ only in their transforms and children. */
  get shapeKey(): string {
    const shapes = ({ spec }: Opinion): boolean =>
      [...spec.properties.keys()].some((name) => !name.startsWith('xformOp'));
    return `${this.typeName} ${keyOf(this.opinions.filter(shapes))}`;
  }

  get isActive(): boolean {
    return this.opinions.length > 0 && this.primMetadata('active') !== 0;
  }

  /** Neither a class nor only an override. A prim does not become a class by inheriting from one. */
  get isDefined(): boolean {
    const isInherited = ({ link }: Site): boolean =>
      !!link && (link.arc.kind === 'inherits' || isInherited(link.parent));
    const defining = this.opinions.filter(({ spec }) => spec.specifier !== 'over');
    const deciding =
      defining.find(({ spec, site }) => spec.specifier === 'def' || !isInherited(site)) ?? defining.at(0);
    return deciding?.spec.specifier === 'def';
  }

  subject(type: Subject['type'] = 'object'): Subject {
    return { type, name: this.path };
  }

  /** The active, defined children. They are not kept, so that a walk holds only one branch. */
  async *children(): AsyncGenerator<Prim> {
    const names = new Set(this.opinions.toReversed().flatMap(({ spec }) => [...spec.children.keys()]));
    for (const name of names) {
      const child = this.found?.get(name) ?? (await this.compose(name));
      if (child.isActive && child.isDefined) yield child;
    }
  }

  /** The active prim at an absolute path. */
  async find(path: string): Promise<Prim | undefined> {
    if (this.parent && !isWithin(path, this.path)) return this.parent.find(path);
    const name = namesOf(path).at(this.depth);
    if (name === undefined) return this;
    const child = (this.found ??= new Map<string, Prim>()).get(name) ?? (await this.compose(name));
    this.found.set(name, child);
    return child.isActive && isWithin(path, child.path) ? child.find(path) : undefined;
  }

  /** The prim that a relationship names first. */
  async target(name: string): Promise<Prim | undefined> {
    const path = this.targets(name).at(0);
    return path === undefined ? undefined : this.find(path);
  }

  /** This prim or its nearest ancestor that passes the test. */
  closest(test: (prim: Prim) => boolean): Prim | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }

  propertyNames(): string[] {
    return [...new Set(this.opinions.flatMap(({ spec }) => [...spec.properties.keys()]))];
  }

  /** Whether any layer gives the attribute a value. This reads none. */
  has(name: string): boolean {
    return this.opinions.some(({ spec }) => {
      const property = spec.properties.get(name);
      return property?.value ?? property?.samples;
    });
  }

  numbers(name: string): Numbers | undefined {
    const value = this.resolve(name)?.value;
    return ArrayBuffer.isView(value) ? value : undefined;
  }

  number(name: string, fallback: number): number {
    return this.numbers(name)?.[0] ?? fallback;
  }

  texts(name: string): string[] | undefined {
    const value = this.resolve(name)?.value;
    return Array.isArray(value) ? value : undefined;
  }

  text(name: string): string | undefined {
    return this.texts(name)?.[0];
  }

  /** The layer that gives an attribute its value, and to which an asset path is relative. */
  layerOf(name: string): Layer | undefined {
    return this.resolve(name)?.layer;
  }

  typeOf(name: string): string | undefined {
    return this.opinions.find(({ spec }) => spec.properties.has(name))?.spec.properties.get(name)?.typeName;
  }

  metadata(property: string, field: string): Metadata[string] {
    return this.opinions
      .map(({ spec }) => spec.properties.get(property)?.metadata[field])
      .find((value) => value !== undefined);
  }

  /** A relationship's targets or an attribute's connections, as paths on the stage. */
  targets(name: string): string[] {
    return composeList(
      this.opinions,
      ({ spec }) => spec.properties.get(name)?.targets,
      (path, { site }) => stagePath(site, path),
    );
  }

  inactiveIds(): number[] {
    return composeList(this.opinions, ({ spec }) => spec.inactiveIds, Number);
  }

  private primMetadata(field: string): Metadata[string] {
    return this.opinions.find(({ spec }) => spec.metadata[field] !== undefined)?.spec.metadata[field];
  }

  private async compose(name: string): Promise<Prim> {
    const { stage, site } = this;
    const isInstance = this.primMetadata('instanceable') === 1 && hasOwnArc(site);
    return new Prim(stage, await stage.composer.complete(descend(site, name, isInstance)), name, this);
  }

  private resolve(name: string): { value: Value; layer: Layer } | undefined {
    const { time, sampled } = this.stage;
    for (const { spec, layer, time: toStage } of this.opinions) {
      const property = spec.properties.get(name);
      if (!property) continue;
      const samples = property.samples?.();
      if (samples?.times.length) {
        const ends = [0, samples.times.length - 1].map((i) => toStage.offset + toStage.scale * samples.times[i]);
        sampled.start = Math.min(sampled.start, ...ends);
        sampled.end = Math.max(sampled.end, ...ends);
        if (time === undefined && property.value) return { value: property.value(), layer };
        const localTime = time === undefined ? -Infinity : (time - toStage.offset) / toStage.scale;
        return { value: sampleAt(samples, localTime, property.typeName), layer };
      }
      if (property.value) return { value: property.value(), layer };
    }
    return undefined;
  }
}
