import { expect, test } from 'vitest';
import { cloudScene, mixedScene } from '../document/testing/tiny-scene';
import { compareTraversal } from './compare-traversal';

test('a scene of clouds alone is refused in words', async () => {
  await expect(compareTraversal(cloudScene(), {})).rejects.toThrow('takes triangles only');
});

test.each(['tuft', 'plume'])('so is one that shows only the %s', async (id) => {
  const scene = mixedScene();
  const instances = scene.instances.filter(({ mesh }) => mesh === id);
  await expect(compareTraversal({ ...scene, instances }, {})).rejects.toThrow('takes triangles only');
});
