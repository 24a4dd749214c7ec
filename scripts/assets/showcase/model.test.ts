import { BufferGeometry, Float32BufferAttribute } from 'three';
import { expect, test } from 'vitest';
import { Model } from './model';

test.each([
  [65_534, Uint16Array],
  [65_535, Uint32Array],
  [70_000, Uint32Array],
])('the index %i is kept, in the narrowest type that glTF allows', (last, type) => {
  const model = new Model();
  const positions = new Float32BufferAttribute(3 * (last + 1), 3);
  const geometry = new BufferGeometry().setAttribute('position', positions).setIndex([0, 1, last]);
  model.add('triangle', geometry, model.document.createMaterial());
  const [primitive] = model.document.getRoot().listMeshes()[0].listPrimitives();
  expect(primitive.getIndices()?.getArray()).toEqual(type.of(0, 1, last));
});
