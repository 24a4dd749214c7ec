// Reads a .usdc layer: its structure at once, and its values when they are asked for. three's parser needs the file in
// one buffer, and drops sublayers, references, payloads and several types of value.
import type { FileRange } from '../../files/file-range';
import { METADATA_NAMES, PrimSpec, noteUnread, type LayerData, type Metadata, type PropertySpec } from '../layer';
import { itemTypeName } from '../type-names';
import { Cursor, damaged, itemOf } from './cursor';
import { readTables, type Tables } from './tables';
import { CrateValues, valueRepAt, type ValueRep } from './values';

/** From OpenUSD's SdfSpecType and SdfSpecifier. */
const [ATTRIBUTE, PRIM, PSEUDO_ROOT, RELATIONSHIP, VARIANT] = [1, 6, 7, 8, 10];
const SPECIFIERS = ['def', 'over', 'class'] as const;
const END_OF_SET = -1;
/** Far more than any schema defines. It bounds the work on a damaged file. */
const MOST_FIELDS = 256;

type Fields = Map<string, ValueRep>;

function fieldsOf({ fieldSets, fieldNames, fieldValues, tokens }: Tables, first: number): Fields {
  const fields: Fields = new Map();
  for (let at = first; itemOf(fieldSets, at, 'field') !== END_OF_SET; at++) {
    if (at - first === MOST_FIELDS) throw damaged('a list of fields has no end');
    const field = fieldSets[at];
    fields.set(itemOf(tokens, itemOf(fieldNames, field, 'field'), 'name'), valueRepAt(fieldValues, 8 * field));
  }
  return fields;
}

function readMetadata(values: CrateValues, fields: Fields, metadata: Metadata): Metadata {
  for (const [name, rep] of fields) if (METADATA_NAMES.has(name)) metadata[name] = values.value(rep)?.[0];
  return metadata;
}

function readPrim(values: CrateValues, fields: Fields, spec: PrimSpec): PrimSpec {
  readMetadata(values, fields, spec.metadata);
  for (const [name, rep] of fields) {
    if (name === 'specifier') spec.specifier = itemOf(SPECIFIERS, rep.payload, 'specifier');
    else if (name === 'typeName') spec.typeName = values.strings(rep)[0] ?? '';
    else if (name === 'references') spec.references = values.references(rep);
    else if (name === 'payload') spec.payload = values.payloads(rep);
    else if (name === 'inheritPaths') spec.inherits = values.pathList(rep);
    else if (name === 'specializes') spec.specializes = values.pathList(rep);
    else if (name === 'variantSetNames') spec.variantSetNames = values.stringList(rep);
    else if (name === 'variantSelection') spec.variantSelection = values.variantSelection(rep);
    else if (name === 'inactiveIds') spec.inactiveIds = values.idList(rep);
  }
  return spec;
}

function readProperty(values: CrateValues, fields: Fields): PropertySpec {
  const [type, value, samples] = ['typeName', 'default', 'timeSamples'].map((name) => fields.get(name));
  const targets = fields.get('targetPaths') ?? fields.get('connectionPaths');
  return {
    typeName: type ? itemTypeName(values.strings(type)[0] ?? '') : 'rel',
    metadata: readMetadata(values, fields, {}),
    value: value && (() => values.value(value)),
    samples: samples && (() => values.timeSamples(samples)),
    targets: targets && values.pathList(targets),
  };
}

function readSubLayers(values: CrateValues, fields: Fields): LayerData['subLayers'] {
  const [assets, offsets] = [fields.get('subLayers'), fields.get('subLayerOffsets')];
  const timeMaps = offsets ? values.timeMaps(offsets) : [];
  return (assets ? values.strings(assets) : []).map((asset, i) => ({
    asset,
    path: '',
    ...(timeMaps[i] ?? { offset: 0, scale: 1 }),
  }));
}

export function readCrate(range: FileRange): LayerData {
  const cursor = new Cursor(range);
  const tables = readTables(cursor);
  const values = new CrateValues(cursor, tables);
  const { specs, paths } = tables;
  const layer: LayerData = { root: new PrimSpec(), subLayers: [], unread: new Set() };

  // Specs come in any order, so a prim is made when it is first mentioned.
  const prims = new Array<PrimSpec | undefined>(paths.length);
  const primAt = (index: number): PrimSpec =>
    (prims[index] ??= itemOf(paths, index, 'path').parent < 0 ? layer.root : new PrimSpec());
  const childOrders = new Map<PrimSpec, string[]>();

  for (let i = 0; i < specs.types.length; i++) {
    const type = specs.types[i];
    if (![ATTRIBUTE, RELATIONSHIP, PRIM, VARIANT, PSEUDO_ROOT].includes(type)) continue;
    const { parent, name } = itemOf(paths, specs.paths[i], 'path');
    const fields = fieldsOf(tables, specs.fieldSets[i]);
    for (const field of fields.keys()) noteUnread(layer, field);
    if (type === ATTRIBUTE || type === RELATIONSHIP) {
      primAt(parent).properties.set(name, readProperty(values, fields));
      continue;
    }
    const spec = readPrim(values, fields, primAt(specs.paths[i]));
    const order = fields.get('primChildren');
    if (order) childOrders.set(spec, values.strings(order));
    if (type === PRIM) primAt(parent).children.set(name, spec);
    else if (type === VARIANT) (primAt(parent).variants ??= new Map()).set(name, spec);
    else layer.subLayers = readSubLayers(values, fields);
  }

  for (const [{ children }, order] of childOrders) {
    for (const name of order) {
      const child = children.get(name);
      if (child && children.delete(name)) children.set(name, child);
    }
  }
  return layer;
}
