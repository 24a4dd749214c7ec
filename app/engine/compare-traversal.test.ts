import { expect, test } from 'vitest';
import { cloudScene } from '../document/testing/tiny-scene';
import { compareTraversal } from './compare-traversal';

test('a scene of clouds alone is refused in words', async () => {
  await expect(compareTraversal(cloudScene(), {})).rejects.toThrow('takes triangles only');
});
