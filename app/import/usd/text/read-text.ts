// Reads a .usda layer. three's parser needs the file as one string and goes by lines, so that it loses whatever is laid
// out otherwise; tinyusdz's build refuses to run under Node.
import type { FileRange } from '../../files/file-range';
import { LIMITS, checkLimit } from '../../limits';
import { quote } from '../../wording';
import { PrimSpec, noteUnread, variantKey, type LayerData, type PropertySpec } from '../layer';
import { childPath } from '../paths';
import { itemTypeName } from '../type-names';
import { Lexer } from './lexer';
import { readListEdit, readMetadata, readPaths, readPrimMetadata } from './metadata';
import { readEach, readTimeSamples, readValue, skipValue } from './values';

const SPECIFIERS = ['def', 'over', 'class'] as const;
const QUALIFIERS = ['custom', 'uniform', 'varying', 'config'];

class TextParser {
  private readonly layer: LayerData = { root: new PrimSpec(), subLayers: [], unread: new Set() };
  private specs = 0;

  constructor(private readonly lexer: Lexer) {}

  parse(): LayerData {
    const { lexer, layer } = this;
    readPrimMetadata(lexer, layer, layer.root, '/');
    while (lexer.kind !== 'end') {
      if (lexer.takeWord('reorder')) this.skipOrder();
      else if (!this.readPrim(layer.root, '/', 0)) throw lexer.unexpected('"def", "over" or "class"');
    }
    return layer;
  }

  private skipOrder(): void {
    this.lexer.expect('word', 'what to reorder');
    this.lexer.expect('=');
    skipValue(this.lexer);
  }

  private countSpec(): void {
    checkLimit(++this.specs, LIMITS.usdSpecs, 'prims and properties in one layer');
  }

  /** Says whether a prim starts here. */
  private readPrim(parent: PrimSpec, parentPath: string, depth: number): boolean {
    const { lexer } = this;
    const specifier = SPECIFIERS.find((word) => lexer.takeWord(word));
    if (!specifier) return false;
    const spec = new PrimSpec();
    spec.specifier = specifier;
    if (lexer.kind === 'word') spec.typeName = lexer.expect('word');
    while (lexer.take('.')) spec.typeName += `.${lexer.expect('word', 'the rest of a type name')}`;
    if (lexer.kind === 'string' && parent.children.has(lexer.text)) {
      throw lexer.fault(`the prim ${quote(childPath(parentPath, lexer.text))} is written twice`);
    }
    const name = lexer.expect('string', 'the quoted name of a prim');
    parent.children.set(name, spec);
    this.readBody(spec, childPath(parentPath, name), depth + 1);
    return true;
  }

  private readBody(spec: PrimSpec, path: string, depth: number): void {
    const { lexer } = this;
    checkLimit(depth, LIMITS.nodeDepth, 'levels of prims');
    this.countSpec();
    readPrimMetadata(lexer, this.layer, spec, path);
    lexer.expect('{');
    while (!lexer.take('}')) {
      if (lexer.takeWord('variantSet')) this.readVariantSet(spec, path, depth);
      else if (!lexer.take(';') && !this.readPrim(spec, path, depth)) this.readProperty(spec, path);
    }
  }

  private readVariantSet(spec: PrimSpec, path: string, depth: number): void {
    const { lexer } = this;
    const set = lexer.expect('string', 'the quoted name of a variant set');
    lexer.expect('=');
    lexer.expect('{');
    readEach(lexer, '}', () => {
      const variant = new PrimSpec();
      const name = lexer.expect('string', 'the quoted name of a variant');
      (spec.variants ??= new Map()).set(variantKey(set, name), variant);
      this.readBody(variant, path, depth + 1);
    });
  }

  private readProperty(spec: PrimSpec, path: string): void {
    const { lexer } = this;
    const edit = readListEdit(lexer);
    if (edit === 'reorder' && ['nameChildren', 'properties'].includes(lexer.text)) return this.skipOrder();
    for (const word of QUALIFIERS) lexer.takeWord(word);
    const typeName = itemTypeName(lexer.expect('word', 'a prim, a property or "}"'));
    if (lexer.take('[')) lexer.expect(']');
    const name = lexer.expect('word', 'the name of a property');
    const part = lexer.take('.') ? lexer.expect('word', '"connect" or "timeSamples"') : '';

    const property: PropertySpec = spec.properties.get(name) ?? { typeName, metadata: {} };
    if (!spec.properties.has(name)) this.countSpec();
    spec.properties.set(name, property);
    if (lexer.take('=')) {
      if (part === 'connect' || (typeName === 'rel' && !part)) (property.targets ??= {})[edit] = readPaths(lexer, path);
      else if (part === 'timeSamples') property.samples = constant(readTimeSamples(lexer, typeName));
      else if (!part) property.value = constant(readValue(lexer, typeName));
      else {
        noteUnread(this.layer, part);
        skipValue(lexer);
      }
    }
    readMetadata(lexer, property.metadata);
  }
}

function constant<T>(value: T): () => T {
  return () => value;
}

/** `range` starts at the "#usda" line, which reads as a comment. */
export const readText = (range: FileRange): LayerData => new TextParser(new Lexer(range)).parse();
