import { describe, expect, test } from 'vitest';
import { boundsOf, idsOf, importFiles, importStage, layer } from '../testing/tiny-usd';

/** Of the largest cube. */
const sizeOf = (scene) => 2 * boundsOf(scene)[3];
const asset = (body) => layer(body, 'defaultPrim = "A"');

describe('strength', () => {
  const ARCS = [
    'inherits = </Inherited>',
    'variantSets = "v"\nvariants = { string v = "on" }',
    'references = </Referenced>',
    'payload = </Loaded>',
    'specializes = </Base>',
  ];
  const SOURCES = Object.entries({ Inherited: 1, Referenced: 3, Loaded: 4, Base: 5 })
    .map(([name, size]) => `class "${name}" { double size = ${size} }`)
    .join('\n');

  test.each([0, 1, 2, 3, 4])('arc %i beats those after it', async (first) => {
    const arcs = ARCS.slice(first).reverse().join('\n');
    const scene = await importStage(
      `${SOURCES}\ndef Cube "A" (${arcs}) { variantSet "v" = { "on" { double size = 2 } } }`,
    );
    expect(sizeOf(scene)).toBe(first + 1);
  });

  test('a layer beats its sublayers, and the first of those the next', async () => {
    const files = {
      'top.usda': layer('over "A" { double size = 7 }', 'subLayers = [@b.usda@, @c.usda@]'),
      'b.usda': layer('over "A" { double size = 8 }\nover "B" (active = false) {}'),
      'c.usda': layer('def Cube "A" { double size = 9 }\ndef Cube "B" (active = true) {}'),
    };
    const scene = await importFiles(files);
    expect([idsOf(scene), sizeOf(scene)]).toEqual([['A'], 7]);
  });

  test('lists of references are edited across layers', async () => {
    const sources = 'over "X" { def Cube "x" {} }\nover "Y" { def Cube "y" {} }\nover "Z" { def Cube "z" {} }';
    const scene = await importFiles({
      'top.usda': layer('over "A" (delete references = </X>\nappend references = </Z>) {}', 'subLayers = [@b.usda@]'),
      'b.usda': layer(`${sources}\ndef "A" (references = [</X>, </Y>]) {}`),
    });
    expect(idsOf(scene)).toEqual(['A/y', 'A/z']);
  });

  test.each([
    ['inherits', 6],
    ['specializes', 4],
  ])('the referrer overrides a class that an asset %s', async (arc, size) => {
    const body = 'class "C" { double size = 6 }\ndef "Use" (references = @a.usda@) {}';
    const files = (own) => ({
      'a.usda': asset(`class "C" { double size = 1 }\ndef Cube "A" (${arc} = </C>) { ${own} }`),
    });
    expect(sizeOf(await importStage(body, files('')))).toBe(6);
    expect(sizeOf(await importStage(body, files('double size = 4')))).toBe(size);
  });

  test('a blocked value falls back to the schema', async () => {
    const body = 'class "C" { double size = 6 }\ndef Cube "A" (inherits = </C>) { double size = None }';
    expect(sizeOf(await importStage(body))).toBe(2);
  });
});

describe('references', () => {
  test('paths are relative to the layer that writes them, and copies share a mesh', async () => {
    const scene = await importStage('def "P" (references = @./a/a.usda@) {}\ndef "Q" (payload = @.\\a\\a.usda@) {}', {
      'a/a.usda': asset('def "A" (references = @./geo.usda@</Top/Inner>) {}'),
      'a/geo.usda': layer(
        'def "Top" (references = </Other>) {}\nover "Other" { def Cube "Inner" { double size = 5 } }',
      ),
      'geo.usda': layer('def "Top" { def Sphere "Inner" {} }'),
    });
    expect([idsOf(scene), sizeOf(scene), scene.meshes.length, scene.warnings]).toEqual([['P', 'Q'], 5, 1, []]);
  });

  test('the referrer selects variants, also for references inside them', async () => {
    const variant = (size) => `{ over "Proto" { double size = ${size} }\ndef Cube "Box" (references = </A/Proto>) {} }`;
    const scene = await importStage('def "Use" (references = @a.usda@\nvariants = { string v = "big" }) {}', {
      'a.usda': asset(`def "A" (variantSets = "v"\nvariants = { string v = "small" }) {
        variantSet "v" = { "small" ${variant(1)}\n"big" ${variant(9)} } }`),
    });
    expect(sizeOf(scene)).toBe(9);
  });

  test.each([
    [true, 3],
    [false, 8],
  ])('with instanceable = %s, an override inside gives size %i', async (flag, size) => {
    const scene = await importStage('def "Use" (references = @a.usda@) {}', {
      'a.usda': asset(`over "P" { def Cube "Box" { double size = 3 } }
        def "A" { def "Copy" (instanceable = ${flag}\nreferences = </P>) { over "Box" { double size = 8 } } }`),
    });
    expect(sizeOf(scene)).toBe(size);
  });

  test('time is offset, scaled, and converted between rates', async () => {
    const body = 'def "Use" (references = @a.usda@ (offset = 24; scale = 2)) {}';
    const cube = 'def Cube "A" { double size.timeSamples = { 0: 1, 100: 11 } }';
    const files = { 'a.usda': layer(cube, 'defaultPrim = "A"\ntimeCodesPerSecond = 100') };
    expect(sizeOf(await importStage(body, files, { time: 2 }))).toBe(6);
  });
});

describe('faults', () => {
  test.each([
    ['(references = @gone.usda@)', 'File "gone.usda": left out, since the file is missing.'],
    ['(references = @https://example.com/x.usda@)', 'it is an address'],
    ['(references = @secret.txt@)', 'File "secret.txt": left out, since it is not USD'],
    ['(references = @bare.usda@)', 'names no prim, and that layer has no default one'],
    ['(references = @bare.usda@</Gone>)', 'finds no prim'],
    ['(references = @loop.usda@)', 'forms a loop'],
    ['(references = </A/Child>)', 'forms a loop'],
    ['(inherits = </A>)', 'forms a loop'],
    ['(variantSets = "look")', 'its variant set "look" has no selection'],
    ['(clips = { dictionary default = {} })', 'its value clips are not read'],
  ])('%s is reported, and the rest shows', async (metadata, warning) => {
    const scene = await importStage(`def Cube "A" ${metadata} {}`, {
      'secret.txt': 'password',
      'bare.usda': layer(''),
      'loop.usda': asset('def "A" (references = @stage.usda@</A>) {}'),
    });
    expect(idsOf(scene)).toEqual(['A']);
    expect(scene.warnings).toEqual([expect.stringContaining(warning)]);
  });

  test('a loop of sublayers is reported', async () => {
    const scene = await importFiles({
      'a.usda': layer('', 'subLayers = [@b.usda@]'),
      'b.usda': layer('def Cube "A" {}', 'subLayers = [@a.usda@]'),
    });
    expect([idsOf(scene), scene.warnings]).toEqual([['A'], [expect.stringContaining('includes itself')]]);
  });

  const levels = (count, write) => Array.from({ length: count }, (_, i) => write(`L${i}`, `</L${i + 1}>`)).join('\n');

  test('references that double at each level are refused', async () => {
    const prims = levels(
      40,
      (name, next) => `def "${name}" { def "a" (references = ${next}) {}\ndef "b" (references = ${next}) {} }`,
    );
    await expect(importStage(prims)).rejects.toThrow('prims or more, and the limit is 4,000,000');
    const arcs = levels(40, (name, next) => `def "${name}" (references = ${next}\npayload = ${next}) {}`);
    await expect(importStage(arcs)).rejects.toThrow('behind one prim, and the limit is 1,000');
  });

  test('long chains of references are refused', async () => {
    const nested = levels(1100, (name, next) => `def "${name}" { def "a" (references = ${next}) {} }`);
    await expect(importStage(nested)).rejects.toThrow('levels of references or more, and the limit is 100');
    const inner = levels(1100, (name, next) => `def "${name}" (references = ${next.replace('>', '/a>')}) {}`);
    await expect(importStage(inner)).rejects.toThrow('levels of references or more, and the limit is 100');
  });
});
