import { IDENTITY, multiply } from '../../../document/affine';
import type { ReadChoices } from '../../../document/model';
import { LIMITS, checkLimit } from '../../limits';
import { SiblingNames } from '../../names';
import type { Report } from '../../report';
import type { Placement, SceneBuilder } from '../../scene-builder';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import { isWithin } from '../paths';
import { boundMaterial } from '../shading/bindings';
import type { Looks } from '../shading/looks';
import { lensOf } from './cameras';
import { CURVE_TYPES } from './curves';
import { LIGHT_TYPES, lightLosses, lightOf } from './lights';
import { instancesOf } from './point-instancer';
import type { Drawable } from './polygons';
import { primvarOwner } from './primvars';
import { SHAPES } from './shapes';
import { poseOf } from './skinning';
import { transformBelow, transformOf } from './transforms';

const UNSHOWN_TYPES: [RegExp, string][] = [
  [/Curves$/, 'curves'],
  [/Light(_\d+)?$/, 'lights of its kind'],
  [/^Volume$/, 'volumes'],
  [/^NurbsPatch$/, 'NURBS surfaces'],
  [/^TetMesh$/, 'tetrahedral meshes'],
];

/** The stage, or a prototype with each place in which point instancers put it. */
interface Scope {
  copies: Placement[];
  /** From the outermost to that being walked. */
  prototypes: Prim[];
}

/** Where a prim is within its scope. */
type Place = Placement & { scope: Scope; purpose?: string };

const placementsOf = ({ id, transform, scope }: Place): Placement[] =>
  scope.copies.map((copy) => ({ id: copy.id + id, transform: multiply(copy.transform, transform) }));

/** Finds what a stage shows. Prims that would give the same mesh become one, with a placement each. */
export class StageWalk {
  readonly drawables = new Map<string, Drawable & { placements: Placement[] }>();
  /** They come last, so that their materials do not renumber those of meshes, by which edits are keyed. */
  private readonly curves: [Prim, Place][] = [];
  private objects = 0;
  private prims = 0;

  constructor(
    private readonly builder: SceneBuilder,
    private readonly looks: Looks,
    private readonly report: Report,
    private readonly choices: ReadChoices,
  ) {}

  async walk(root: Prim): Promise<void> {
    const origin = { id: '', transform: IDENTITY };
    await this.visitChildren(root, { ...origin, scope: { copies: [origin], prototypes: [] } });
    for (const [prim, place] of this.curves) await this.addDrawable(prim, place);
  }

  private async visitChildren(parent: Prim, place: Place): Promise<void> {
    const names = new SiblingNames();
    const prefix = parent.parent ? `${place.id}/` : '';
    for await (const child of parent.children()) await this.visit(child, prefix + names.idOf(child.name), place);
  }

  private async visit(prim: Prim, id: string, parent: Place): Promise<void> {
    const { typeName } = prim;
    checkLimit(++this.prims, LIMITS.usdPrims, 'prims or more');
    if (typeName === 'Material' || prim.text('visibility') === 'invisible') return;
    const { scope } = parent;
    const purpose = prim.text('purpose') ?? parent.purpose;
    const place = { id, scope, purpose, transform: transformOf(prim, parent.transform, this.report) };
    // What lies below an instancer is shown only through it.
    if (typeName === 'PointInstancer') return this.addInstances(prim, place);

    // A prim below a proxy may still say that it is for rendering.
    if (purpose === 'guide' || purpose === 'proxy') return this.visitChildren(prim, place);

    const unshown = UNSHOWN_TYPES.find(([pattern]) => pattern.test(typeName))?.[1];
    if (LIGHT_TYPES.has(typeName)) this.addLight(prim, place);
    else if (CURVE_TYPES.has(typeName) && !this.choices.beforeStrands) this.curves.push([prim, place]);
    else if (unshown) this.report.add('ignored', prim.subject(), `left out, since ${unshown} are not shown`);
    else if (typeName === 'Mesh' || typeName === 'Points' || SHAPES.has(typeName)) await this.addDrawable(prim, place);
    else if (typeName === 'Camera' && scope.prototypes.length === 0) this.addCamera(prim, place);
    await this.visitChildren(prim, place);
  }

  private addCamera(prim: Prim, { id, transform }: Place): void {
    const lens = lensOf(prim);
    if (lens) this.builder.addCamera({ name: id, transform, ...lens });
    else this.report.add('ignored', prim.subject('camera'), 'left out, since its field of view is out of range');
  }

  private countObjects({ scope }: Place): void {
    checkLimit((this.objects += scope.copies.length), LIMITS.instances, 'objects or more');
  }

  private addLight(prim: Prim, place: Place): void {
    this.countObjects(place);
    for (const loss of lightLosses(prim)) this.report.add('ignored', prim.subject(), `its ${loss} is ignored`);
    for (const placement of placementsOf(place)) this.builder.addLight(lightOf(prim, placement));
  }

  private async addDrawable(prim: Prim, place: Place): Promise<void> {
    this.countObjects(place);
    const looks = [await this.looks.of(prim, await boundMaterial(prim, this.report))];
    const subsets: Prim[] = [];
    for await (const child of prim.children()) {
      if (child.typeName !== 'GeomSubset' || (child.text('elementType') ?? 'face') !== 'face') continue;
      const look = await this.looks.of(prim, await boundMaterial(child, this.report));
      if (look.material === looks[0].material) continue;
      looks.push(look);
      subsets.push(child);
    }
    const pose = await poseOf(prim, this.report);
    const colorKeys = looks.map(({ colorAttribute }) => colorAttribute && primvarOwner(prim, colorAttribute)?.key);
    const key = JSON.stringify([prim.shapeKey, looks, colorKeys, subsets.map((subset) => subset.key), pose?.key]);
    const drawable = this.drawables.get(key) ?? { prim, looks, subsets, deform: pose?.deform, placements: [] };
    this.drawables.set(key, drawable);
    const transform = pose?.space
      ? transformBelow(place.scope.prototypes.at(-1), pose.space, this.report)
      : place.transform;
    for (const placement of placementsOf({ ...place, transform })) drawable.placements.push(placement);
  }

  private async addInstances(instancer: Prim, place: Place): Promise<void> {
    const outer = placementsOf(place);
    for (const [path, instances] of instancesOf(instancer, this.report)) {
      if (instances.length === 0) continue;
      const prototype = await instancer.find(path);
      if (!prototype || isWithin(instancer.path, path) || place.scope.prototypes.some((other) => other.path === path)) {
        const fault = prototype ? 'contains it' : 'is missing';
        this.report.add('ignored', instancer.subject(), `its prototype ${quote(path)} ${fault}`);
        continue;
      }
      checkLimit(outer.length * instances.length, LIMITS.instances, 'objects or more');
      const copies = outer.flatMap(({ id, transform }) =>
        instances.map((instance) => ({
          id: `${id}[${instance.id}]`,
          transform: multiply(transform, instance.transform),
        })),
      );
      const scope = { copies, prototypes: [...place.scope.prototypes, prototype] };
      await this.visit(prototype, `/${new SiblingNames().idOf(prototype.name)}`, {
        ...place,
        transform: IDENTITY,
        scope,
      });
    }
  }
}
