// What a text layer says in parentheses about itself, a prim or a property.
import { METADATA_NAMES, noteUnread } from '../layer';
import type { LayerData, ListOp, Metadata, PrimSpec, Reference } from '../layer';
import { absolutePath } from '../paths';
import type { Lexer } from './lexer';
import { readEach, readList, readNumber, skipValue } from './values';

export type ListEdit = keyof ListOp<unknown>;

const LIST_EDITS = ['add', 'prepend', 'append', 'delete', 'reorder'] as const;

export const readListEdit = (lexer: Lexer): ListEdit => LIST_EDITS.find((edit) => lexer.takeWord(edit)) ?? 'explicit';

export function readPaths(lexer: Lexer, anchor: string): string[] {
  return readList(lexer, () => absolutePath(lexer.expect('path', 'a path in angle brackets'), anchor));
}

/** `readField` reads the value of a field that it knows, and says whether it did. */
export function readMetadata(
  lexer: Lexer,
  metadata: Metadata,
  readField?: (name: string, edit: ListEdit) => boolean,
): void {
  if (!lexer.take('(')) return;
  readEach(lexer, ')', () => {
    if (lexer.take('string')) return;
    const edit = readListEdit(lexer);
    const name = lexer.expect('word', 'the name of a field, or ")"');
    lexer.expect('=');
    if (readField?.(name, edit)) return;
    if (!METADATA_NAMES.has(name)) skipValue(lexer);
    else metadata[name] = lexer.kind === 'string' ? lexer.expect('string') : readNumber(lexer);
  });
}

function readReference(lexer: Lexer): Reference {
  const asset = lexer.kind === 'path' ? '' : lexer.expect('asset', 'an asset path between @ signs');
  const path = lexer.kind === 'path' ? lexer.expect('path') : '';
  const reference = { asset, path: path && absolutePath(path, '/'), offset: 0, scale: 1 };
  readMetadata(lexer, {}, (name) => {
    if (name !== 'offset' && name !== 'scale') return false;
    reference[name] = readNumber(lexer);
    return true;
  });
  return reference;
}

function readSelection(lexer: Lexer): Map<string, string> {
  const selection = new Map<string, string>();
  lexer.expect('{');
  readEach(lexer, '}', () => {
    lexer.expect('word', '"string"');
    const set = lexer.expect(lexer.kind === 'string' ? 'string' : 'word', 'the name of a variant set');
    lexer.expect('=');
    selection.set(set, lexer.expect('string', 'the name of a variant'));
  });
  return selection;
}

export function readPrimMetadata(lexer: Lexer, layer: LayerData, spec: PrimSpec, path: string): void {
  readMetadata(lexer, spec.metadata, (name, edit) => {
    switch (name) {
      case 'subLayers':
        layer.subLayers = readList(lexer, () => readReference(lexer));
        return true;
      case 'references':
      case 'payload':
        (spec[name] ??= {})[edit] = readList(lexer, () => readReference(lexer));
        return true;
      case 'inherits':
      case 'specializes':
        (spec[name] ??= {})[edit] = readPaths(lexer, path);
        return true;
      case 'variantSets':
        (spec.variantSetNames ??= {})[edit] = readList(lexer, () => lexer.expect('string', 'a quoted name'));
        return true;
      case 'variants':
        spec.variantSelection = readSelection(lexer);
        return true;
      case 'inactiveIds':
        (spec.inactiveIds ??= {})[edit] = readList(lexer, () => readNumber(lexer));
        return true;
      default:
        noteUnread(layer, name);
        return false;
    }
  });
}
