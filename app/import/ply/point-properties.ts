import type { RowFormat } from '../cloud/cloud-source';
import { fieldsOf, namedColumns, slotsOf } from '../cloud/field-names';
import type { Element, Header } from './header';
import { Scalar } from './scalars';

export interface PointProperties {
  /** As it is to be read. */
  element: Element;
  format: RowFormat;
  /** For each property, its slot in a row, or -1. */
  slots: number[];
}

const SPLAT_COLOR = ['f_dc_0', 'f_dc_1', 'f_dc_2'];

/** Finds what is of use among the properties of a cloud's vertices. */
export function pointProperties(vertices: Element, { format }: Header): PointProperties {
  const { properties } = vertices;
  // In text, what follows a list has no fixed place in its line.
  const firstList = properties.findIndex(({ countType }) => countType !== undefined);
  const fixed = format === 'ascii' && firstList >= 0 ? properties.slice(0, firstList) : properties;
  const names = fixed.map(({ name, countType }, at) =>
    countType === undefined && properties.findIndex((other) => other.name === name) === at ? name : '',
  );
  const columns = namedColumns(names);
  if (!columns.position) throw new Error('its vertices have no x, y and z');
  const isSplats = !columns.color && SPLAT_COLOR.every((name) => names.includes(name));
  if (isSplats) columns.color = SPLAT_COLOR.map((name) => names.indexOf(name));
  // CloudCompare writes a scalar field under whatever name it has.
  const firstScalar = names.findIndex((name, at) => name.startsWith('scalar_') && at !== columns.class?.[0]);
  if (!columns.intensity && !columns.color && firstScalar >= 0) columns.intensity = [firstScalar];

  const isFloat = (at: number): boolean => [Scalar.Float32, Scalar.Float64].includes(properties[at].type);
  const colors = isSplats ? 'harmonic' : columns.color?.some(isFloat) ? 'srgb' : 'srgb-integer';
  // Some writers call a colour's bytes "char", though none is negative.
  const unsigned = properties.map((property, at) =>
    property.type === Scalar.Int8 && columns.color?.includes(at) ? { ...property, type: Scalar.Uint8 } : property,
  );
  return {
    element: { ...vertices, properties: unsigned },
    format: { fields: fieldsOf(columns), colors },
    slots: slotsOf(columns, properties.length),
  };
}
