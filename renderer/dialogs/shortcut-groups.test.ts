import { expect, test } from 'vitest';
import { MENU_KEYS, PLAIN_KEYS } from '../../app/protocol/commands';
import { SHORTCUT_GROUPS } from './shortcut-groups';

test('the sheet lists every shortcut once, and no key has two meanings', () => {
  const keys = { ...MENU_KEYS, ...PLAIN_KEYS };
  expect(Object.values(SHORTCUT_GROUPS).flat().sort()).toEqual(Object.keys(keys).sort());
  expect(new Set(Object.values(keys)).size).toBe(Object.keys(keys).length);
});
