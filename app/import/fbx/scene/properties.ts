import type { Vec3 } from '../../../document/vector';
import { asNumber, asText, type Fields, type Value } from '../records/record';

/** The named settings of an object. What it does not state comes from the file's template for its class. */
export class Properties {
  private readonly own = new Map<string, Value[]>();

  constructor(
    fields: Fields,
    private readonly template?: Properties,
  ) {
    // Between the name and the value come a type, a subtype (since version 7) and flags.
    for (const { values } of fields.inside('Properties60').records) this.set(asText(values[0]), values.slice(3));
    for (const { values } of fields.inside('Properties70').records) this.set(asText(values[0]), values.slice(4));
  }

  set(name: string, values: Value[]): void {
    this.own.set(name, values);
  }

  /** Those that the object itself states. */
  names(): string[] {
    return [...this.own.keys()];
  }

  states(name: string): boolean {
    return this.own.has(name);
  }

  number(name: string): number | undefined {
    return asNumber(this.values(name)[0]);
  }

  flag(name: string, fallback: boolean): boolean {
    return (this.number(name) ?? Number(fallback)) !== 0;
  }

  /** A single number stands for three of the same. */
  vector(name: string): Vec3 | undefined {
    const [x, y, z] = this.values(name).map(asNumber);
    return x === undefined ? undefined : [x, y ?? x, z ?? x];
  }

  text(name: string): string {
    return asText(this.values(name)[0]);
  }

  private values(name: string): Value[] {
    return this.own.get(name) ?? this.template?.values(name) ?? [];
  }
}
