import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { compose, fromColumnMajor, multiply, transformNormal, transformPoint } from './affine';

const close = (values) => values.map((value) => expect.closeTo(value, 10));

test('transforms agree with three, for a mirrored and sheared product too', () => {
  const [outer, inner] = [
    [
      [1, 2, 3],
      [1, -2, 3, 4],
      [2, -3, 0.5],
    ],
    [
      [-4, 0, 7],
      [0.3, 0.1, -0.9, 0.2],
      [1, 5, 2],
    ],
  ];
  const matrixOf = ([offset, rotation, scale]) =>
    new Matrix4().compose(new Vector3(...offset), new Quaternion(...rotation).normalize(), new Vector3(...scale));
  const theirs = matrixOf(outer).multiply(matrixOf(inner));
  const ours = multiply(compose(...outer), compose(...inner));
  const normal = new Vector3(1, 2, 3).applyNormalMatrix(new Matrix3().getNormalMatrix(theirs));
  expect(ours).toEqual(close(fromColumnMajor(theirs.elements)));
  expect(transformPoint(ours, [1, 2, 3])).toEqual(close(new Vector3(1, 2, 3).applyMatrix4(theirs).toArray()));
  expect(transformNormal(ours, [1, 2, 3])).toEqual(close(normal.toArray()));
});
