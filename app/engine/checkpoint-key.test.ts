import { expect, test } from 'vitest';
import { LAYER_DEFAULTS } from '../document/material';
import { DEFAULT_POINT_STYLE } from '../document/points';
import { checkpointKey } from './checkpoint-key';

/** `tag` goes into every name, id and path. A file's content is the last letter of its path. */
function shot(tag = '') {
  const cached = (content) => ({ id: tag + content, file: `/${tag}/${content}` });
  const slot = {
    ...{ texture: `${tag}T`, colorSpace: 'srgb', channel: 0, invert: false, uvSet: 0 },
    ...{ transform: [1, 0, 0, 0, 1, 0], wrapU: 'repeat', wrapV: 'clamp', nearest: false },
  };
  const material = {
    ...{ id: `${tag}paint`, name: tag, baseColor: [1, 1, 1], opacity: 1, alphaMode: 'mask', alphaCutoff: 0.5 },
    ...{ metallic: 0, roughness: 0.5, normalScale: 1, emission: [0, 0, 0], specular: 1, specularColor: [1, 1, 1] },
    ...{ ior: 1.5, doubleSided: true, textures: { emissive: slot } },
  };
  const transform = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];
  const instances = [{ id: `${tag}node`, mesh: `${tag}M`, materials: [material.id], transform }];
  const camera = { position: [0, 0, 1], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 35, orthographicHeight: 2 };
  return {
    scene: { meshes: [cached('M')], textures: [cached('T')], materials: [material], instances },
    light: { map: cached('E'), color: [1, 1, 1] },
    view: {
      camera,
      width: 4,
      height: 3,
      bounces: 8,
      seed: 0,
      reference: false,
      output: 'beauty',
      background: 'environment',
    },
  };
}

/** With every field that came later. */
function laterShot() {
  const { scene, light, view } = shot();
  const [material] = scene.materials;
  Object.assign(material, structuredClone(LAYER_DEFAULTS), { transmission: 0.5 });
  material.textures.clearcoatNormal = structuredClone(material.textures.emissive);
  const lamp = () => ({ id: 'lamp', name: '', color: [1, 1, 1], intensity: 2, direction: [0, -1, 0] });
  scene.lights = [
    { ...lamp(), type: 'spot', position: [0, 1, 0], radius: 0, innerAngle: 0, outerAngle: 1 },
    { ...lamp(), type: 'directional', angularRadius: 0 },
    { ...lamp(), type: 'disc', position: [0, 1, 0], up: [1, 0, 0], width: 1, height: 2 },
  ];
  Object.assign(light, { sky: { elevationDegrees: 40, azimuthDegrees: 0, haze: 1 }, rotationDegrees: 90 });
  Object.assign(view.camera, { apertureRadius: 0.01, focusDistance: 2 });
  Object.assign(view, { pixelFilter: 'gaussian', ground: { height: 0, reflection: 0, roughness: 0 } });
  return { scene, light, view: { ...view, fireflyClamp: 10, noiseTarget: 0.01 } };
}

const keyOf = ({ scene, light, view }) => checkpointKey(scene, light, view, ({ file }) => file.at(-1));

function* leavesOf(holder) {
  for (const [name, value] of Object.entries(holder)) {
    if (typeof value === 'object') yield* leavesOf(value);
    else yield [holder, name];
  }
}

test('stays what it was when users first saved checkpoints', () => {
  expect(keyOf(shot())).toBe('a8f4aa9c3e02c43f591c834c4c6207bec94e3077af18261a257aab06bb52d3d4');
});

test('stays what it was when layers and lights came', () => {
  expect(keyOf(laterShot())).toBe('49ecd75cf929b94aaa13bcafb6340e0ff0a4cc71fa327d1ea9ac65ba6b3c9fb1');
});

test('leaves out later fields at their defaults, and the preview filter', () => {
  const { scene, light, view } = shot();
  expect(
    keyOf({
      scene: { ...scene, materials: [{ ...scene.materials[0], ...LAYER_DEFAULTS }], lights: [] },
      light: { ...light, rotationDegrees: 0 },
      view: { ...view, pixelFilter: 'tent', fireflyClamp: 0, previewFilter: true },
    }),
  ).toBe(keyOf(shot()));
});

test('leaves out names, ids, paths and the room for pixels', () => {
  const renamed = shot('other');
  renamed.view.roomForPixels = 100;
  expect(keyOf(renamed)).toBe(keyOf(shot()));
});

const STYLE_CHANGES = [{ shape: 'spheres' }, { size: 2 }, { colorBy: 'height' }, { showOutliers: true }];

/** With no `cloud`, its mesh is one of triangles. */
function pointsKey(cloud, change, tag) {
  const { scene, light, view } = shot(tag);
  const pointStyle = change && { ...DEFAULT_POINT_STYLE, ...change };
  return keyOf({ scene: { ...scene, meshes: [{ ...scene.meshes[0], cloud }], pointStyle }, light, view });
}

test('leaves out the point style where there is no cloud', () => {
  for (const change of STYLE_CHANGES) expect(pointsKey(undefined, change)).toBe(keyOf(shot()));
});

test("changes with a cloud's style and neighbours, though its file is the same", () => {
  const styled = STYLE_CHANGES.map((change) => pointsKey({}, change));
  expect(new Set([pointsKey({}), pointsKey({ neighbours: 8 }), ...styled]).size).toBe(6);
  expect(pointsKey({ neighbours: 16 }, {}, 'other')).toBe(pointsKey({}));
});

test('stays what it was when clouds came', () => {
  expect(pointsKey({ neighbours: 8 }, { size: 2 })).toBe(
    'ef52e5f45c94f68c0220403f5c1dfc3675b56599457c95d4ad6172bd6489b42f',
  );
});

test('changes with every other value', () => {
  const changing = laterShot();
  const key = keyOf(changing);
  for (const [holder, name] of leavesOf(changing)) {
    if (name === 'id' || name === 'name') continue;
    const value = holder[name];
    holder[name] = typeof value === 'boolean' ? !value : value + 1;
    expect(keyOf(changing), name).not.toBe(key);
    holder[name] = value;
  }
});

/** With motion, fog, and meshes of each kind that came with them. */
function movingShot(tag = '') {
  const { scene, light, view } = shot(tag);
  const [instance] = scene.instances;
  const strands = { id: `${tag}S`, file: `/${tag}/S`, strands: { widthScale: 2 } };
  scene.meshes = [{ ...scene.meshes[0], poses: [`/${tag}/P`, `/${tag}/Q`] }, strands];
  scene.instances.push({ ...structuredClone(instance), mesh: strands.id });
  instance.motion = [instance.transform.map((value) => value / 2), [...instance.transform]];
  const cameraMotion = [1, 2].map((z) => ({ position: [0, 0, z], target: [0, 0, 0], up: [0, 1, 0] }));
  const fog = { bottom: 0, top: 1, density: 0.1, color: [1, 1, 1], anisotropy: 0 };
  return { scene, light, view: { ...view, cameraMotion, fog } };
}

test('changes with every value of motion, poses, strands and fog, and not with their names', () => {
  const changing = movingShot();
  const key = keyOf(changing);
  expect(keyOf(movingShot('other'))).toBe(key);
  for (const [holder, name] of leavesOf(changing)) {
    if (name === 'id' || name === 'name') continue;
    const value = holder[name];
    holder[name] = typeof value === 'boolean' ? !value : value + 1;
    expect(keyOf(changing), name).not.toBe(key);
    holder[name] = value;
  }
});

test('stays what it was when motion, strands and fog came', () => {
  expect(keyOf(movingShot())).toBe('3e2b5595c1272837fd41accd89e130f42954b150250676b59a17e6e6d37b60a7');
});
