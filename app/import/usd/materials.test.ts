import { describe, expect, test } from 'vitest';
import { png, readMesh } from '../testing/tiny-files';
import { TWO_QUADS, importStage, layer } from '../testing/tiny-usd';

const IMAGE = png(1, 1, [255, 128, 0, 64]);
const UVS = 'texCoord2f[] primvars:st = [(0.25, 0.25)]';
const shader = (name, id, inputs) => `def Shader "${name}" { token info:id = "${id}"\n${inputs}\n}\n`;
const material = (name, inputs, nodes = '') => `def Material "${name}" {
  token outputs:surface.connect = <S.outputs:surface>\n${shader('S', 'UsdPreviewSurface', inputs)}${nodes}\n}\n`;
const texture = (inputs = '', file = 'a.png') =>
  shader('T', 'UsdUVTexture', `asset inputs:file = @${file}@\n${inputs}`);
const from = (input, output) => `float inputs:${input}.connect = <../T.outputs:${output}>\n`;
const mesh = (more) => `def Mesh "A" {${TWO_QUADS}\n${more}\n}\n`;
const bind = (name, purpose = '') => `rel material:binding${purpose} = </${name}>`;

async function importMaterial(inputs, nodes = '', primvars = UVS, files = { 'a.png': IMAGE }) {
  const scene = await importStage(material('M', inputs, nodes) + mesh(`${bind('M')}\n${primvars}`), files);
  return { ...scene.materials[0], warnings: scene.warnings, scene };
}

describe('bindings', () => {
  const boundIn = async (parent, own) => {
    const { instances } = await importStage(
      `${material('X', '')}${material('Y', '')}def "P" { ${parent}\n${mesh(own)} }`,
    );
    return instances[0].materials;
  };
  const collection = 'rel collection:c:includes = </P>\nrel material:binding:collection:c = [</P.collection:c>, </X>]';

  test.each([
    [bind('X'), '', ['X']],
    [bind('X'), bind('Y'), ['Y']],
    [`${bind('X')} (bindMaterialAs = "strongerThanDescendants")`, bind('Y'), ['X']],
    [bind('X', ':preview'), bind('Y'), ['X']],
    [`${collection}\n${bind('Y')}`, '', ['X']],
    [`${collection}\nrel collection:c:excludes = </P/A>\n${bind('Y')}`, '', ['Y']],
    [bind('X'), `def GeomSubset "G" { int[] indices = [1]\n${bind('Y')} }`, ['X', 'Y']],
  ])('with %j above and %j on the mesh', async (parent, own, materials) => {
    expect(await boundIn(parent, own)).toEqual(materials);
  });

  test('copies of an asset share its material, whose image lies beside the asset', async () => {
    const inside = material('M', from('diffuseColor', 'rgb'), texture()) + mesh(`${bind('Top/M')}\n${UVS}`);
    const scene = await importStage('def "P" (references = @in/b.usda@) {}\ndef "Q" (references = @in/b.usda@) {}', {
      'in/b.usda': layer(`def "Top" { ${inside} }`, 'defaultPrim = "Top"'),
      'in/a.png': IMAGE,
      'a.png': 'not this one',
    });
    expect(scene).toMatchObject({ warnings: [], materials: [{ id: 'M' }], textures: { length: 1 } });
  });

  test('another kind of network is reported, and the display colour shows', async () => {
    const network = `def Material "M" { token outputs:ri:surface.connect = <S.outputs:out>\n${shader('S', 'PxrSurface', '')} }`;
    const scene = await importStage(
      `${network}def "P" { color3f[] primvars:displayColor = [(1, 0, 0)]\n${mesh(bind('M'))} }`,
    );
    expect(scene.materials).toMatchObject([{ baseColor: [1, 0, 0] }]);
    expect(scene.warnings).toEqual([expect.stringContaining('Material "/M": it has no UsdPreviewSurface')]);
  });
});

describe('UsdPreviewSurface', () => {
  test.each([
    ['', { baseColor: [0.18, 0.18, 0.18], roughness: 0.5, metallic: 0, ior: 1.5, alphaMode: 'opaque', warnings: [] }],
    ['float inputs:metallic = 1\nfloat inputs:ior = 2', { metallic: 1, ior: 2 }],
    [
      'int inputs:useSpecularWorkflow = 1\nfloat inputs:metallic = 1\ncolor3f inputs:specularColor = (1, 0.5, 0)',
      { metallic: 0, specularColor: [25, 12.5, 0] },
    ],
    ['color3f inputs:emissiveColor = (4, 2, 1)', { emission: [4, 2, 1], doubleSided: false }],
    ['float inputs:opacity = 0.5', { opacity: 0.5, alphaMode: 'blend' }],
    ['float inputs:opacity = 0.5\nfloat inputs:opacityThreshold = 0.25', { alphaMode: 'mask', alphaCutoff: 0.25 }],
    ['float inputs:clearcoat = 1', { clearcoat: 1, clearcoatRoughness: 0.01, warnings: [] }],
    ['float inputs:displacement = 1', { warnings: ['Material "/M": its displacement is not shown.'] }],
    ['float inputs:roughness = 1\nfloat inputs:roughness.connect = <.inputs:roughness>', { roughness: 1 }],
  ])('reads %j', async (inputs, expected) => {
    expect(await importMaterial(inputs)).toMatchObject(expected);
  });

  test('a clearcoat takes its maps and the normal map, and leaves no trace without a weight', async () => {
    const inputs = from('clearcoat', 'r') + from('clearcoatRoughness', 'g') + from('normal', 'rgb');
    const { textures, ...factors } = await importMaterial(inputs, texture());
    expect(factors).toMatchObject({ clearcoat: 1, clearcoatRoughness: 1, warnings: [] });
    expect(textures).toMatchObject({ clearcoatRoughness: { channel: 1 }, clearcoatNormal: textures.normal });
    expect(await importMaterial('float inputs:clearcoatRoughness = 0.5')).not.toHaveProperty('clearcoatRoughness');
  });

  test('reads four UV sets, and reports a fifth', async () => {
    const inputs = ['diffuseColor', 'emissiveColor', 'roughness', 'metallic', 'clearcoat'];
    const each = (text) => inputs.map(text).join('\n');
    const { textures, scene, warnings } = await importMaterial(
      each((input, i) => `float inputs:${input}.connect = <../T${i}.outputs:r>`),
      each(
        (_, i) =>
          shader(
            `T${i}`,
            'UsdUVTexture',
            `asset inputs:file = @a.png@\nfloat2 inputs:st.connect = <../R${i}.outputs:result>`,
          ) + shader(`R${i}`, 'UsdPrimvarReader_float2', `string inputs:varname = "st${i}"`),
      ),
      each((_, i) => `texCoord2f[] primvars:st${i} = [(${i}, 0)]`),
    );
    expect(textures).toMatchObject({ roughness: { uvSet: 2 }, metallic: { uvSet: 3 }, clearcoat: { uvSet: 0 } });
    const { uv2, uv3 } = readMesh(scene.meshes[0]);
    expect([uv2[0], uv2[1], uv3[0], warnings]).toEqual([2, 1, 3, [expect.stringContaining('over 4 UV sets')]]);
  });

  test("follows connections through node graphs and the material's inputs", async () => {
    const graph = `def NodeGraph "G" { float outputs:out.connect = <T.outputs:g>
      ${shader('T', 'UsdUVTexture', 'asset inputs:file.connect = </M.inputs:image>')} }
      asset inputs:image = @a.png@\nfloat inputs:shine = 0.25`;
    const inputs =
      'float inputs:roughness.connect = </M/G.outputs:out>\nfloat inputs:metallic.connect = </M.inputs:shine>';
    expect(await importMaterial(inputs, graph)).toMatchObject({
      metallic: 0.25,
      textures: { roughness: { channel: 1 } },
    });
  });

  test('takes its colour from a primvar, or the fallback', async () => {
    const reader = shader(
      'T',
      'UsdPrimvarReader_float3',
      'string inputs:varname = "paint"\nfloat3 inputs:fallback = (0, 1, 0)',
    );
    const painted = await importMaterial(
      from('diffuseColor', 'result'),
      reader,
      'color3f[] primvars:paint = [(0, 0, 1)]',
    );
    expect([painted.baseColor, readMesh(painted.scene.meshes[0]).colors.slice(0, 4)]).toEqual([
      [1, 1, 1],
      [0, 0, 1, 1],
    ]);
    expect((await importMaterial(from('diffuseColor', 'result'), reader)).baseColor).toEqual([0, 1, 0]);
  });
});

describe('UsdUVTexture', () => {
  test.each([
    [
      from('diffuseColor', 'rgb'),
      'float4 inputs:scale = (1, 0.5, 0, 1)',
      { baseColor: [1, 0.5, 0], textures: { baseColor: { colorSpace: 'srgb', wrapU: 'repeat' } } },
    ],
    [
      from('diffuseColor', 'rgb'),
      'token inputs:sourceColorSpace = "raw"\ntoken inputs:wrapS = "mirror"\ntoken inputs:wrapT = "clamp"',
      { textures: { baseColor: { colorSpace: 'linear', wrapU: 'mirror', wrapV: 'clamp' } } },
    ],
    [
      from('roughness', 'b'),
      'float4 inputs:scale = (1, 1, -0.5, 1)\nfloat4 inputs:bias = (0, 0, 0.5, 0)',
      { roughness: 0.5, warnings: [], textures: { roughness: { channel: 2, invert: true } } },
    ],
    [
      from('metallic', 'r'),
      'float4 inputs:scale = (0.25, 1, 1, 1)\nfloat4 inputs:bias = (0.5, 0, 0, 0)',
      { metallic: 0.75, warnings: [expect.stringContaining('only approximated')] },
    ],
    [
      from('diffuseColor', 'rgb') + from('opacity', 'a'),
      '',
      { alphaMode: 'blend', textures: { opacity: { channel: 3 } }, scene: { textures: { length: 1 } } },
    ],
    [
      from('normal', 'rgb'),
      'float4 inputs:scale = (2, -2, 2, 1)\nfloat4 inputs:bias = (-1, 1, -1, 0)',
      { normalScale: 1, textures: { normal: { colorSpace: 'linear', invert: true } } },
    ],
  ])('reads %j with %j', async (connections, inputs, expected) => {
    expect(await importMaterial(connections, texture(inputs))).toMatchObject(expected);
  });

  test('takes its coordinates from a named primvar through a transform', async () => {
    const nodes = [
      texture('float2 inputs:st.connect = <../X.outputs:result>'),
      shader(
        'X',
        'UsdTransform2d',
        'float2 inputs:in.connect = <../R.outputs:result>\nfloat inputs:rotation = 90\nfloat2 inputs:scale = (2, 4)\nfloat2 inputs:translation = (3, 0)',
      ),
      shader('R', 'UsdPrimvarReader_float2', 'token inputs:varname = "map"'),
    ];
    const { textures, scene } = await importMaterial(
      from('diffuseColor', 'rgb'),
      nodes.join(''),
      `${UVS}\nfloat2[] primvars:map = [(0.125, 0.5)]`,
    );
    const [u, v] = readMesh(scene.meshes[0]).uv0;
    const [a, b, c, d, e, f] = textures.baseColor.transform;
    // (0.125, 0.5) is scaled to (0.25, 2), turned to (-2, 0.25) and moved to (1, 0.25). Our v runs down.
    expect([a * u + b * v + c, d * u + e * v + f]).toEqual([expect.closeTo(1), expect.closeTo(0.75)]);
  });

  test('reads a UDIM set', async () => {
    const uvs = 'texCoord2f[] primvars:st = [(0.5, 0.5), (1.5, 0.5)] (interpolation = "uniform")';
    const tiles = { 'a.1001.png': IMAGE, 'a.1002.png': png(1, 1, [0, 0, 0, 255]) };
    const { scene } = await importMaterial(from('diffuseColor', 'rgb'), texture('', 'a.<UDIM>.png'), uvs, tiles);
    expect(scene).toMatchObject({ warnings: [], textures: { length: 2 } });
  });

  test("that is missing leaves the input's own value", async () => {
    const inputs = 'color3f inputs:diffuseColor = (0, 0, 1)\ncolor3f inputs:diffuseColor.connect = <../T.outputs:rgb>';
    const { baseColor, scene } = await importMaterial(inputs, texture(), UVS, {});
    expect([baseColor, scene.report[0]]).toMatchObject([[0, 0, 1], { kind: 'missing', subject: { name: 'a.png' } }]);
  });
});
