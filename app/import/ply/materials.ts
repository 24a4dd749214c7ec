import { parse } from 'node:path';
import type { ImportContext, OpenFile } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import { DEFAULT_FACTORS } from '../material/material-request';
import type { PolygonMesh } from '../mesh/polygon-mesh';
import type { SceneBuilder } from '../scene-builder';
import { COLORS_UNDER_TEXTURE } from '../text/vertex-colors';
import type { PlyMesh } from './plan-mesh';

/** A material for each image that MeshLab's `TextureFile` comments name, or else the default. */
export function withMaterials(
  { textureNumbers, ...mesh }: PlyMesh,
  { file, comments }: { file: OpenFile; comments: string[] },
  builder: SceneBuilder,
  { report, sideFiles }: ImportContext,
): PolygonMesh {
  const references = comments.flatMap((comment) => /^TextureFile\s+"?([^"]+)/i.exec(comment)?.[1] ?? []);
  if (references.length > 0 && !mesh.uv0)
    report.add('ignored', report.file, 'it names a texture, but has no texture coordinates');
  if (references.length === 0 || !mesh.uv0)
    return { ...mesh, materials: [builder.defaultMaterial(mesh.colors !== undefined)] };

  checkLimit(references.length, LIMITS.meshMaterials - 1, 'textures');
  const images = references
    .slice(0, textureNumbers ? undefined : 1)
    .map((reference) => ({ reference, from: file.path }));
  if (mesh.colors && sideFiles.exists(references[0], file.path)) {
    report.add('assumed', report.file, COLORS_UNDER_TEXTURE);
    mesh.colors = undefined;
  }
  const fallback = mesh.colors ? {} : { baseColor: DEFAULT_FACTORS.baseColor };
  const materials = images.map((image) =>
    builder.addMaterial({
      name: parse(image.reference).name,
      baseColor: [1, 1, 1],
      maps: { baseColor: { images: [image], fallback } },
    }),
  );
  if (!textureNumbers) return { ...mesh, materials };
  const faceMaterials = new Uint16Array(
    textureNumbers.map((number) => (number >= 0 && number < images.length ? number : images.length)),
  );
  if (faceMaterials.includes(images.length)) materials.push(builder.defaultMaterial(mesh.colors !== undefined));
  return { ...mesh, materials, faceMaterials };
}
