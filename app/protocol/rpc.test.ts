import { expect, test, vi } from 'vitest';
import { answer, FileError, isOverBudget, RpcClient } from './rpc';

function connect(handlers) {
  const client = new RpcClient((data, ports) => answer(handlers, { data, ports }, (reply) => client.receive(reply)));
  return client;
}

test('calls that overlap each get their own progress and result', async () => {
  let finish;
  const client = connect({
    slow(_, { onProgress }) {
      onProgress({ stage: 'Reading', fraction: 0.5 });
      return new Promise((resolve) => (finish = resolve));
    },
    double: (value) => 2 * value,
  });
  const onProgress = vi.fn();
  const slow = client.call('slow', null, { onProgress });
  expect(await client.call('double', 4)).toBe(8);
  finish('late');
  expect(await slow).toBe('late');
  expect(onProgress.mock.calls).toEqual([[{ stage: 'Reading', fraction: 0.5 }]]);
});

test("a handler's error reaches the caller", async () => {
  await expect(connect({ fail: () => Promise.reject(new Error('no room')) }).call('fail')).rejects.toThrow('no room');
});

test('a refusal for want of memory can be told from other errors', async () => {
  const client = connect({ fail: (code) => Promise.reject(Object.assign(new Error('no room'), { code })) });
  expect(await client.call('fail', 'overBudget').catch(isOverBudget)).toBe(true);
  expect(await client.call('fail', 'ENOSPC').catch(isOverBudget)).toBe(false);
});

test('a preview comes before the result, and an error keeps its file', async () => {
  const file = { path: 'a.gltf', missingFile: 'a.bin' };
  const onPreview = vi.fn();
  const client = connect({
    load(_, context) {
      context.onPreview('rough');
      throw new FileError('no buffer', file);
    },
  });
  await expect(client.call('load', null, { onPreview })).rejects.toMatchObject({ message: 'no buffer', file });
  expect(onPreview.mock.calls).toEqual([['rough']]);
});

test('closing rejects waiting and later calls with the first cause', async () => {
  const client = connect({ hang: () => new Promise(() => {}) });
  const waiting = client.call('hang');
  client.close(new Error('killed'));
  client.close(new Error('exited'));
  await expect(waiting).rejects.toThrow('killed');
  await expect(client.call('hang')).rejects.toThrow('killed');
});
