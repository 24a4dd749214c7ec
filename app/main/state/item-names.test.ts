import { expect, test } from 'vitest';
import { itemNamesOf } from './item-names';

test('meshes and textures are named after their first use, in plain text', () => {
  const instances = ['Table/Leg', 'Table/Leg#2'].map((id) => ({ id, mesh: 'a1' }));
  const materials = [{ name: 'Oak\u202E', textures: { baseColor: { texture: 'b2' }, opacity: { texture: 'b2' } } }];
  expect(itemNamesOf({ instances, materials })).toEqual({ a1: 'Table/Leg', b2: 'Oak\uFFFD, base color' });
});
