import { afterEach, beforeEach, expect, test } from 'vitest';
import { scratchFolder } from '../import/testing/tiny-files';
import { meshFile } from '../import/cache-layout';
import { loadAddon } from './load-addon';

const SIDE = 200;

/** A rippled sheet, which is large enough for the CPU device to refit its tree. */
function sheet(id, height) {
  const positions = new Float32Array(3 * SIDE ** 2);
  const indices = [];
  for (let vertex = 0; vertex < SIDE ** 2; vertex++) {
    const [x, y] = [vertex % SIDE, Math.floor(vertex / SIDE)];
    positions.set([x, y, height * Math.sin(x / 9) * Math.sin(y / 7)], 3 * vertex);
    if (x > 0 && y > 0) indices.push(vertex, vertex - 1, vertex - SIDE, vertex - 1, vertex - SIDE - 1, vertex - SIDE);
  }
  const materialSlots = new Uint16Array(indices.length / 3);
  const pieces = meshFile({
    positions,
    indices: Uint32Array.from(indices),
    materialSlots,
    slotCount: 1,
    attributes: {},
  });
  const bytes = Buffer.concat(pieces.map((piece) => Buffer.from(piece.buffer, piece.byteOffset, piece.byteLength)));
  return { id, file: scratchFolder().write(id, bytes) };
}

let tracer;
const treeBytes = () => tracer.stats().memory.uses.find(({ use }) => use === 'accelerationStructure').deviceBytes;
const refits = () => tracer.stats().kernels.find(({ name }) => name === 'refit').launches;

async function whenDeviceWorks(act) {
  const before = treeBytes();
  const prepared = tracer.prepareMeshes([sheet('moved', 3.1)], 0);
  while (treeBytes() === before) await new Promise(setImmediate);
  act();
  return prepared;
}

beforeEach(async () => {
  tracer = new (loadAddon('build/native').Tracer)({ device: 'cpu' });
  await tracer.prepareMeshes([sheet('first', 3)]);
  tracer.update({ meshes: ['first'] });
});
afterEach(() => tracer.close());

test('a mesh whose vertices have moved gets a refitted tree', async () => {
  const before = treeBytes();
  await tracer.prepareMeshes([sheet('moved', 3.1)]);
  expect([refits() > 0, tracer.prepareProgress()]).toEqual([true, 1]);
  tracer.update({ meshes: ['moved'], remove: { meshes: ['first'] } });
  expect(treeBytes()).toBe(before);
});

test('a mesh that has changed too much for that is built on the host', async () => {
  const before = treeBytes();
  await tracer.prepareMeshes([sheet('moved', 300)]);
  expect([refits() > 0, treeBytes()]).toEqual([true, before]);
  tracer.update({ meshes: ['moved'] });
  expect(treeBytes()).toBeGreaterThan(before);
});

test('cancelling frees what the device has made', async () => {
  const before = treeBytes();
  await expect(whenDeviceWorks(() => tracer.cancelPrepare())).rejects.toThrow('cancelled');
  expect(treeBytes()).toBe(before);
});

test('closing the tracer cancels it too', async () => {
  await expect(whenDeviceWorks(() => tracer.close())).rejects.toThrow('cancelled');
});

test('a fault keeps its code', async () => {
  tracer.injectFault({ kind: 'timeout' });
  await expect(tracer.prepareMeshes([sheet('moved', 3.1)])).rejects.toMatchObject({ code: 'timeout' });
});
