import { expect, test, vi } from 'vitest';
import { settingsChanged, stateArrived, useWindowState } from './window-store';

test('what main changes while a change is on its way shows once that is answered', async () => {
  let answer;
  vi.stubGlobal('window', { tessera: { changeSettings: () => new Promise((resolve) => (answer = resolve)) } });
  const settings = () => useWindowState.getState().settings;
  settingsChanged({ bounces: 3 });
  stateArrived({ settings: { ...settings(), bounces: 8 } });
  expect(settings().bounces).toBe(3);

  stateArrived({ settings: { ...settings(), exposureStops: -9 } });
  answer();
  await vi.waitFor(() => expect(settings()).toMatchObject({ bounces: 3, exposureStops: -9 }));
});
