import { expect, test } from 'vitest';
import { workspace } from './testing/workspace';

test.each(['bench', 'bench variants'])('%s does not write its report over its light', (command) => {
  const { run, write } = workspace();
  write('sky.hdr', 'a map');
  const { status, stderr } = run(`${command} model.gltf --env sky.hdr --out sky.hdr`);
  expect([status, stderr]).toEqual([1, expect.stringContaining('uses that file for something else')]);
});
