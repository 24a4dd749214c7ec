import { mkdirSync, truncateSync, appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ImportError, importScene } from '..';
import { importJson } from '../testing/import-json';
import { png, readTexture, scratchFolder } from '../testing/tiny-files';
import { TinyGltf, texturedWith } from '../testing/tiny-gltf';

const RED = png(1, 1, [255, 0, 0, 255]);
const text = (json = {}) => new TinyGltf().text(json);

describe('files as people save them', () => {
  test.each([
    ['my%20maps/gr%C3%BCn.png', 'my maps/grün.png'],
    ['Textures/WOOD.PNG', 'textures/wood.png'],
    ['maps\\wood.png', 'maps/wood.png'],
    ['100%.png', '100%.png'],
    ['a%20b.png', 'a%20b.png'],
    ['gru\u0308n.png', 'gr\u00fcn.png'],
    ['C:\\Users\\artist\\wood.png', 'wood.png'],
  ])('the URI %s finds %s', async (uri, name) => {
    const { write, cacheDirectory } = scratchFolder();
    write(name, RED);
    const scene = await importScene(write('model.gltf', text(texturedWith(uri))), { cacheDirectory });
    expect(scene.warnings).toEqual([]);
    expect(readTexture(scene.textures[0]).texels).toEqual([255, 0, 0, 255]);
  });

  test.each([
    ['a byte-order mark and CRLF', 'model.gltf', `\uFEFF${text().replaceAll('\n', '\r\n')}`],
    ['a GLB named as JSON', 'model.gltf', new TinyGltf().glb()],
    ['a name in capitals', 'MODEL.GLB', new TinyGltf().glb()],
    ['meshes and no nodes', 'model.gltf', text({ nodes: undefined })],
  ])('%s', async (_, name, content) => {
    const { write, cacheDirectory } = scratchFolder();
    expect((await importScene(write(name, content), { cacheDirectory })).counts.triangles).toBe(2);
  });

  test('a GLB whose JSON is padded with zeros opens', async () => {
    const { write, cacheDirectory } = scratchFolder();
    const glb = new TinyGltf().glb({ extras: 0 });
    glb.fill(0, glb.indexOf(',"extras"'), 20 + glb.readUInt32LE(12)).write('}', glb.indexOf(0, 20));
    expect((await importScene(write('model.glb', glb), { cacheDirectory })).counts.triangles).toBe(2);
  });

  test.each([
    ['positions', [0, 0, 0, 0, 0, 0, 0, 0, 0], [1, 1, 0], [0, 1, 2], true],
    ['indices', [0, 0, 0, 1, 0, 0, 0, 1, 0], [1, 1, 0], [0, 0, 0], true],
    ['positions and bounds', [0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0], [0, 1, 2], false],
  ])('%s that are all zero', async (_, positions, max, indices, isReported) => {
    const { warnings } = await importJson((g) => {
      const attributes = { POSITION: g.accessor('VEC3', positions, { min: [0, 0, 0], max }) };
      const primitives = [{ attributes, indices: g.accessor('SCALAR', Uint16Array.from(indices)) }];
      return { meshes: [{ name: 'Hull', primitives }] };
    });
    expect(warnings.some((warning) => /^Mesh "Hull".*unfinished download/.test(warning))).toBe(isReported);
  });

  test('an archive made on a Mac opens, and nothing outside it is read', async () => {
    const { write, cacheDirectory } = scratchFolder();
    const outside = write('outside.png', RED);
    const pack = (uri) =>
      zipSync({
        '__MACOSX/._a.gltf': Buffer.from('fork'),
        'kit/model.gltf': Buffer.from(text(texturedWith(uri))),
        'kit/Maps/red.png': RED,
      });
    expect((await importScene(write('a.zip', pack('maps/red.png')), { cacheDirectory })).textures).toHaveLength(1);
    expect((await importScene(write('b.zip', pack(outside)), { cacheDirectory })).textures).toHaveLength(0);
  });

  test('a buffer of 5 GiB is read only where it is needed', async () => {
    const { write, cacheDirectory } = scratchFolder();
    const hole = 5 * 2 ** 30;
    const gltf = new TinyGltf();
    const meshes = [{ primitives: [gltf.square()] }];
    for (const view of gltf.bufferViews) view.byteOffset += hole;
    const data = write('data.bin', '');
    truncateSync(data, hole);
    appendFileSync(data, gltf.binary);
    const buffers = [{ uri: 'data.bin', byteLength: hole + gltf.binary.length }];
    const scene = await importScene(write('model.gltf', gltf.text({ meshes, buffers })), { cacheDirectory });
    expect(scene.fileBounds).toEqual({ min: [-1, -1, 0], max: [1, 1, 0] });
  });

  test('a wrong length does no harm while the data that is shown is all there', async () => {
    const scene = await importJson((g) => {
      const meshes = [{ primitives: [g.square({ material: 0 })] }];
      const bufferView = g.bufferViews.push({ buffer: 0, byteLength: 9999 }) - 1;
      return { meshes, ...texturedWith(''), images: [{ bufferView }], buffers: [{ byteLength: 4 }] };
    });
    expect(scene.counts.triangles).toBe(2);
    expect(scene.warnings).toEqual([
      expect.stringMatching(/^Image "image 0": left out.* needs 9,999 bytes/),
      expect.stringContaining('buffer 0 is read past the length'),
    ]);
  });

  test('a missing image is a warning, in which its name cannot steer a terminal', async () => {
    const { write, cacheDirectory } = scratchFolder();
    const scene = await importScene(write('model.gltf', text(texturedWith('\x1b[2Jgone.png'))), { cacheDirectory });
    expect(scene.counts.triangles).toBe(2);
    expect(scene.warnings).toEqual(['Image "\uFFFD[2Jgone.png": left out, since the file is missing.']);
  });

  test('an image on a server is not requested', async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(RED, () => requests++));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const { write, cacheDirectory } = scratchFolder();
    const uri = `http://127.0.0.1:${server.address().port}/red.png`;
    const scene = await importScene(write('model.gltf', text(texturedWith(uri))), { cacheDirectory });
    expect(scene.warnings).toEqual([expect.stringContaining('only local files are read')]);
    expect(requests).toBe(0);
  });
});

describe('refusals name the file and the cause', () => {
  const withAccessor = (more) => {
    const gltf = new TinyGltf();
    gltf.accessor('VEC3', [0, 0, 0], more);
    return gltf.text();
  };
  const chain = Array.from({ length: 2000 }, (_, index) => ({ children: index < 1999 ? [index + 1] : [] }));
  const doubling = Array.from({ length: 80 }, (_, at) => ({ children: at < 78 ? [(at | 1) + 1, (at | 1) + 2] : [] }));
  const draco = new TinyGltf();
  const KHR_draco_mesh_compression = { bufferView: 0, attributes: { POSITION: 0 } };

  test.each([
    ['an empty file', 'a.glb', '', /is empty/],
    ['an unfinished GLB', 'a.glb', new TinyGltf().glb().subarray(0, -20), /cut short: its header promises/],
    ['a GLB of a few bytes', 'a.glb', 'glTF\x02', /cut short/],
    ['unfinished JSON', 'a.gltf', text().slice(0, 100), /JSON is cut short/],
    ['JSON that ends after an inner brace', 'a.gltf', text().slice(0, text().indexOf('}') + 1), /JSON is cut short/],
    ['JSON with a stray comma', 'a.gltf', '{"asset": {},}', /JSON is not valid/],
    ['an LFS pointer', 'a.glb', 'version https://git-lfs.github.com/spec/v1\n', /Git LFS pointer/],
    ['a saved web page', 'a.glb', '\n<!DOCTYPE html>', /web page/],
    ['other JSON', 'a.gltf', '{"name": 1}', /not valid glTF at asset/],
    ['glTF 0.8', 'a.gltf', text({ asset: { version: '0.8' } }), /version "0.8".*export it again as glTF 2.0/],
    [
      'glTF 0.6, with a number for a version',
      'a.gltf',
      text({ asset: { version: 0.6 } }),
      /export it again as glTF 2.0/,
    ],
    ['GLB 3', 'a.glb', 'glTF\x03\0\0\0\x0c\0\0\0', /GLB version 3.*export it again as glTF 2.0/],
    ['an unknown extension', 'a.gltf', text({ extensionsRequired: ['ACME_packing'] }), /requires.*ACME_packing/],
    ['a lost buffer', 'a.gltf', text({ buffers: [{ uri: 'data.bin', byteLength: 999 }] }), /"data.bin".*missing/],
    ['a short buffer', 'a.gltf', text({ buffers: [{ uri: 'data:;base64,AAAA', byteLength: 999 }] }), /cut short/],
    ['a dangling index', 'a.gltf', text({ nodes: [{ mesh: 4 }] }), /nodes\[0\]\.mesh: it refers to meshes\[4\]/],
    ['a wrong type', 'a.gltf', text({ nodes: [{ scale: ['1', 1, 1] }] }), /nodes\[0\]\.scale\[0\]: expected number/],
    ['an accessor past its view', 'a.gltf', withAccessor({ count: 1e6 }), /accessor 0 needs 12,000,000 bytes/],
    [
      'a view past its buffer',
      'a.gltf',
      text({ buffers: [{ uri: 'data:;base64,AAAA', byteLength: 3 }] }),
      /view 0 needs 48 bytes of buffer 0/,
    ],
    ['a huge empty accessor', 'a.gltf', withAccessor({ count: 1e10, bufferView: undefined }), /the limit is/],
    ['a loop of nodes', 'a.gltf', text({ nodes: [{ children: [0] }], scenes: [{ nodes: [0] }] }), /its own ancestor/],
    [
      'nodes that share their children, level after level',
      'a.gltf',
      text({ nodes: doubling }),
      /nodes or more, and the limit/,
    ],
    ['nodes nested too deep', 'a.gltf', text({ nodes: chain }), /nest deeper/],
    [
      'damaged Draco data',
      'a.glb',
      draco.glb({ meshes: [{ primitives: [draco.square({ extensions: { KHR_draco_mesh_compression } })] }] }),
      /mesh data is damaged/,
    ],
    ['an archive with no model', 'a.zip', zipSync({ 'a.txt': RED }), /holds no model/],
    ['an unfinished archive', 'a.zip', zipSync({ 'a.glb': RED }).subarray(0, 60), /cut short/],
    ['another format', 'a.blend', 'BLENDER', /Export > glTF/],
  ])('%s', async (_, name, content, cause) => {
    const { write, cacheDirectory } = scratchFolder();
    const path = write(name, content);
    const error = await importScene(path, { cacheDirectory }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ImportError);
    expect(error.message).toContain(path);
    expect(error.message).toMatch(cause);
  });

  test('a path that is missing, or a folder', async () => {
    const { folder, cacheDirectory } = scratchFolder();
    const path = join(folder, 'a.glb');
    await expect(importScene(path, { cacheDirectory })).rejects.toThrow(
      `Cannot open ${path}: no such file or directory`,
    );
    mkdirSync(path);
    await expect(importScene(path, { cacheDirectory })).rejects.toThrow('it is a folder');
  });
});
