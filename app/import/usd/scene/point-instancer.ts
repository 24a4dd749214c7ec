import { compose } from '../../../document/affine';
import { counted } from '../../../document/counted';
import type { Affine } from '../../../document/vector';
import { LIMITS, checkLimit } from '../../limits';
import type { Report } from '../../report';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import { NO_OFFSET, NO_SCALE, NO_TURN } from './transforms';

export interface PointInstance {
  id: number;
  /** Into the instancer's space. */
  transform: Affine;
}

/** The visible instances, by the path of their prototype. */
export function instancesOf(instancer: Prim, report: Report): Map<string, PointInstance[]> {
  const prototypes = instancer.targets('prototypes');
  const choices = instancer.numbers('protoIndices') ?? [];
  checkLimit(choices.length, LIMITS.instances, 'objects or more');
  const column = (name: string, size: number): ((index: number) => ArrayLike<number> | undefined) => {
    const values = instancer.numbers(name);
    if (values?.length === size * choices.length) return (index) => values.subarray(size * index, size * (index + 1));
    if (values?.length)
      report.add('ignored', instancer.subject(), `its ${quote(name)} do not match its instances in number`);
    return () => undefined;
  };
  const [position, scale, id] = [column('positions', 3), column('scales', 3), column('ids', 1)];
  const orientation = column(instancer.numbers('orientationsf')?.length ? 'orientationsf' : 'orientations', 4);
  const hidden = new Set([...(instancer.numbers('invisibleIds') ?? []), ...instancer.inactiveIds()]);

  const groups = new Map(prototypes.map((path): [string, PointInstance[]] => [path, []]));
  let strays = 0;
  for (let i = 0; i < choices.length; i++) {
    const transform = compose(position(i) ?? NO_OFFSET, orientation(i) ?? NO_TURN, scale(i) ?? NO_SCALE);
    const instance = { id: id(i)?.[0] ?? i, transform };
    const group = groups.get(prototypes[choices[i]]);
    if (!group) strays++;
    else if (!hidden.has(instance.id)) group.push(instance);
  }
  if (strays > 0)
    report.add('repaired', instancer.subject(), `left out ${counted(strays, 'instance')} with no prototype`);
  return groups;
}
