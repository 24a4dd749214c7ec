import type { UvSet } from '../../document/material';
import type { MaterialRequest } from './material-request';

/** The first that gives a set wins, since a vertex has one tangent and a normal map shows a wrong one most. */
const NEEDS: ((material: MaterialRequest) => { uvSet?: UvSet } | undefined)[] = [
  ({ maps }) => maps?.normal,
  ({ maps, clearcoat = 0 }) => (clearcoat > 0 ? maps?.clearcoatNormal : undefined),
  ({ maps, anisotropy = 0 }) => (anisotropy > 0 ? (maps?.anisotropy ?? {}) : undefined),
];

/** The UV set along which these materials need tangents, if any does. */
export function tangentUvSet(materials: MaterialRequest[]): UvSet | undefined {
  const need = NEEDS.flatMap((needOf) => materials.map(needOf)).find(Boolean);
  return need && (need.uvSet ?? 0);
}
