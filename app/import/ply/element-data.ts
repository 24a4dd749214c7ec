import { LIMITS, checkLimit } from '../limits';
import { FaceSizes } from '../text/face-sizes';
import { NumberList, type Numbers } from '../text/number-list';
import { linearizeColors } from '../text/vertex-colors';
import type { Element, Property } from './header';
import type { Target } from './row-reader';
import { Scalar } from './scalars';

type ArrayType<T> = (new (length: number) => T) & { BYTES_PER_ELEMENT: number };

const COLOR_NAMES = ['red green blue', 'diffuse_red diffuse_green diffuse_blue', 'r g b'];

/** Sets aside arrays for the properties of an element that are asked for. Reading the body then fills them. */
export class ElementData {
  readonly targets = new Map<string, Target>();

  constructor(readonly element: Element) {}

  /** The properties of the first of `spellings` that the element has in full. Each is names with blanks between. */
  find(spellings: string[], isList = false): Property[] | undefined {
    const named = (name: string): Property | undefined =>
      this.element.properties.find((property) => property.name === name);
    const fits = (property: Property | undefined): property is Property =>
      property !== undefined && (property.countType !== undefined) === isList;
    return spellings.map((names) => names.split(' ').map(named)).find((properties) => properties.every(fits));
  }

  scalars<T extends Numbers>(type: ArrayType<T>, spellings: string[], stride: number): T | undefined {
    const properties = this.find(spellings);
    if (!properties) return undefined;
    const { count, name } = this.element;
    checkLimit(count, Math.floor(LIMITS.bufferBytes / (stride * type.BYTES_PER_ELEMENT)), `${name} rows`);
    const values = new type(count * stride);
    properties.forEach((property, offset) => this.targets.set(property.name, { values, offset, stride }));
    return values;
  }

  list<T extends Numbers>(
    type: ArrayType<T>,
    spellings: string[],
  ): { items: NumberList<T>; sizes: FaceSizes } | undefined {
    const [property] = this.find(spellings, true) ?? [];
    if (!property) return undefined;
    const target = { items: new NumberList(type), sizes: new FaceSizes() };
    this.targets.set(property.name, target);
    return target;
  }

  /** The function gives linear RGBA, once the body is read. */
  colors(): (() => Float32Array) | undefined {
    const values = this.scalars(Float32Array, COLOR_NAMES, 4);
    const type = this.find(COLOR_NAMES)?.[0].type;
    return values && (() => linearizeColors(values, type === Scalar.Float32 || type === Scalar.Float64 ? 1 : 255));
  }

  /** The names of the properties that nothing asked for. */
  unused(): string[] {
    return this.element.properties.map(({ name }) => name).filter((name) => !this.targets.has(name));
  }
}
