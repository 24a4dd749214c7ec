import type { TangentUvs } from '../mesh/tangents';
import type { MaterialRequest, TextureMap } from './material-request';

/** The first that gives a map wins, since a vertex has one tangent and a normal map shows a wrong one most. */
const NEEDS: ((material: MaterialRequest) => Partial<TextureMap> | undefined)[] = [
  ({ maps }) => maps?.normal,
  ({ maps, clearcoat = 0 }) => (clearcoat > 0 ? maps?.clearcoatNormal : undefined),
  ({ maps, anisotropy = 0 }) => (anisotropy > 0 ? (maps?.anisotropy ?? {}) : undefined),
];

/** The UVs along which a part with these materials needs tangents, if it does. */
export function tangentUvsOf(materials: Map<string, MaterialRequest>): TangentUvs | undefined {
  const needs = NEEDS.flatMap((needOf) =>
    [...materials].flatMap(([id, material]) => {
      const map = needOf(material);
      return map ? { id, map } : [];
    }),
  );
  if (needs.length === 0) return undefined;
  const transforms = new Map(needs.toReversed().map(({ id, map }) => [id, map.transform]));
  return { uvSet: needs[0].map.uvSet ?? 0, transforms };
}

/** The same for `ReadChoices.beforeLayers`: only a normal map needs tangents, and its transform does not turn them. */
export function earlyTangentUvsOf(materials: Map<string, MaterialRequest>): TangentUvs | undefined {
  const normal = [...materials.values()].find(({ maps }) => maps?.normal)?.maps?.normal;
  return normal && { uvSet: normal.uvSet ?? 0, transforms: new Map() };
}
