import { test } from 'vitest';
import { importScene } from '..';
import { fuzz, fuzzImport } from '../testing/fuzz';
import { png, scratchFolder } from '../testing/tiny-files';

const OBJ = `# Units mm
mtllib m.mtl
o box
v -1 -1 0 1 0 0
v 1 -1 0.12345678901234567
v 1 1 1e-3
v -1 1 0 1
#MRGB ffff0000ff00ff00
vt 0 0
vt 1 0.5
vn 0 0 1
usemtl a
s 1
f 1/1/1 2/2/1 3/1/1 \\
  4/2/1
g lid
usemtl b
s off
f -1//-1 -2//-1 -3//-1
l 1 2
l 2 -2
l 1/1 3/2 4/-1
f 1 2 4
`;
const MTL = `newmtl a
Kd 0.5 0.5 0.5
Ks 0.2
Ns 100
d 0.5
illum 3
map_Kd -s 2 2 1 -o 0.5 0 -clamp on -mm 0 1 a.png
newmtl b
Ke 1 1 1
Pr 0.5
bump -bm 0.5 -imfchan r a.png
`;

test('a damaged OBJ file is read or refused', () => fuzzImport('a.obj', OBJ, { 'm.mtl': MTL }));

test('a damaged MTL file is read or reported', () => {
  const { write, cacheDirectory } = scratchFolder();
  write('a.png', png(1, 1, [9, 9, 9, 255]));
  let round = 0;
  return fuzz(MTL, (bytes) => {
    write(`${++round}.mtl`, bytes);
    return importScene(write(`${round}.obj`, OBJ.replace('m.mtl', `${round}.mtl`)), { cacheDirectory });
  });
});
