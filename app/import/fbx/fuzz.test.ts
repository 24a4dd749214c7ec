import { test } from 'vitest';
import { fuzz, fuzzImport } from '../testing/fuzz';
import { png } from '../testing/tiny-files';
import { ENCODINGS } from './testing/encode-fbx';
import { LEGACY_SAMPLE } from './testing/legacy-sample';
import { TRIANGLE, TinyFbx, doubles, importFbx, ints, layer } from './testing/tiny-fbx';

const RED = png(1, 1, [255, 0, 0, 255]);

function everything() {
  const file = new TinyFbx();
  const { model, geometry } = file.mesh('a', { PreRotation: [1, 2, 3], InheritType: 2 }, [
    ...TRIANGLE,
    layer('Normal', 'ByVertice', 'Direct', doubles('Normals', [0, 0, 1, 0, 0, 1, 0, 0, 1])),
    layer('UV', 'ByPolygonVertex', 'IndexToDirect', doubles('UV', [0, 0, 1, 1]), ints('UVIndex', [0, 1, 0])),
    layer('Material', 'ByPolygon', 'IndexToDirect', ints('Materials', [1])),
  ]);
  file.link(file.add('Material', 'plain', '', { Opacity: 0.5 }), model);
  const material = file.link(file.add('Material', 'paint', ''), model);
  const texture = file.link(file.add('Texture', '', '', { Scaling: [2, 2, 1] }), material, 'DiffuseColor');
  file.link(file.add('Video', '', 'Clip', {}, [['Content', [RED]]]), texture);

  const bone = file.node('bone');
  const binding = [
    ints('Indexes', [1]),
    doubles('Weights', [1]),
    doubles('Transform', [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]),
  ];
  file.link(
    bone,
    file.link(file.add('Deformer', '', 'Cluster', {}, binding), file.link(file.add('Deformer', '', 'Skin'), geometry)),
  );
  const channel = file.add('Deformer', '', 'BlendShapeChannel', { DeformPercent: 50 });
  file.link(channel, file.link(file.add('Deformer', '', 'BlendShape'), geometry));
  file.link(file.add('Geometry', '', 'Shape', {}, [ints('Indexes', [2]), doubles('Vertices', [0, 0, 1])]), channel);
  file.link(file.add('NodeAttribute', '', 'Camera', { FieldOfView: 40 }), bone);
  const cubic = [
    ints('KeyAttrFlags', [0x108]),
    ints('KeyAttrRefCount', [2]),
    ['KeyAttrDataFloat', [new Float32Array(4)]],
  ];
  file.animate(file.stack('s', 1)[0], bone, 'Lcl Rotation', [0, 90], cubic);
  return file.records();
}

test.each(ENCODINGS)('damaged $label is read or refused', ({ encode }) =>
  fuzz(encode(everything()), (bytes) => importFbx(bytes, { time: 0.5 })),
);

test('damaged version 6.1 is read or refused', () => fuzzImport('model.fbx', LEGACY_SAMPLE, { 'red.png': RED }));
