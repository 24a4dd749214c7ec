import { parse } from 'node:path';
import type { ImportContext, OpenFile } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import { DEFAULT_FACTORS } from '../material/material-request';
import type { PolygonMesh } from '../mesh/polygon-mesh';
import type { SceneBuilder } from '../scene-builder';
import { canOpenImage, colorsBesideTextures } from '../text/colors-under-textures';
import { COLORS_UNDER_TEXTURE } from '../text/vertex-colors';
import type { PlyMesh } from './plan-mesh';

/** A material for each image that MeshLab's `TextureFile` comments name, or else the default. */
export async function withMaterials(
  { textureNumbers, ...mesh }: PlyMesh,
  { file, comments }: { file: OpenFile; comments: string[] },
  builder: SceneBuilder,
  { report, sideFiles }: ImportContext,
): Promise<PolygonMesh> {
  const references = comments.flatMap((comment) => /^TextureFile\s+"?([^"]+)/i.exec(comment)?.[1] ?? []);
  if (references.length > 0 && !mesh.uv0)
    report.add('ignored', report.file, 'it names a texture, but has no texture coordinates');
  if (references.length === 0 || !mesh.uv0)
    return { ...mesh, materials: [builder.defaultMaterial(mesh.colors !== undefined)] };

  checkLimit(references.length, LIMITS.meshMaterials - 1, 'textures');
  const images = references
    .slice(0, textureNumbers ? undefined : 1)
    .map((reference) => ({ reference, from: file.path }));
  const faceMaterials =
    textureNumbers &&
    new Uint16Array(textureNumbers.map((number) => (number >= 0 && number < images.length ? number : images.length)));
  const hasBareFaces = faceMaterials?.includes(images.length) ?? false;
  const isTextured: boolean[] = [];
  if (mesh.colors)
    for (const { reference, from } of images) isTextured.push(await canOpenImage(sideFiles, reference, from));
  if (isTextured.includes(true)) {
    report.add('assumed', report.file, COLORS_UNDER_TEXTURE);
    mesh.colors = colorsBesideTextures({ ...mesh, faceMaterials }, hasBareFaces ? [...isTextured, false] : isTextured);
  }
  const materials = images.map((image, index) => {
    const fallback = mesh.colors && !isTextured[index] ? {} : { baseColor: DEFAULT_FACTORS.baseColor };
    return builder.addMaterial({
      name: parse(image.reference).name,
      baseColor: [1, 1, 1],
      maps: { baseColor: { images: [image], fallback } },
    });
  });
  if (hasBareFaces) materials.push(builder.defaultMaterial(mesh.colors !== undefined));
  return { ...mesh, materials, faceMaterials };
}
