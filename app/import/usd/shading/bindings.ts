import type { Report } from '../../report';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import { isWithin, splitProperty } from '../paths';

/** Bindings for previews come first, since those are the ones with a UsdPreviewSurface. */
const PURPOSES = [':preview', '', ':full'];
const COLLECTION_BINDING = /^material:binding:collection(:[^:]+)?:[^:]+$/;

interface Binding {
  material: string;
  overridesDescendants: boolean;
}

/** The nearest path that a collection includes or excludes decides. */
async function isInCollection(prim: Prim, collectionPath: string): Promise<boolean> {
  const [path, name] = splitProperty(collectionPath);
  const owner = await prim.find(path);
  const [included, excluded] = ['includes', 'excludes'].map((list) =>
    (owner?.targets(`${name}:${list}`) ?? []).reduce(
      (longest, member) => (isWithin(prim.path, member) ? Math.max(longest, member.length) : longest),
      0,
    ),
  );
  return included > excluded;
}

/** What `owner` binds to `prim`, which is itself or lies below it. */
async function bindingOn(owner: Prim, prim: Prim, purpose: string): Promise<Binding | undefined> {
  const binding = (name: string, material: string): Binding => ({
    material,
    overridesDescendants: owner.metadata(name, 'bindMaterialAs') === 'strongerThanDescendants',
  });
  for (const name of owner.propertyNames().sort()) {
    const match = COLLECTION_BINDING.exec(name);
    if (!match || (match[1] ?? '') !== purpose) continue;
    const [collection, material] = owner.targets(name);
    if (material && (await isInCollection(prim, collection))) return binding(name, material);
  }
  const name = `material:binding${purpose}`;
  const material = owner.targets(name).at(0);
  return material ? binding(name, material) : undefined;
}

const bindingOwners = new WeakMap<Prim, Prim[]>();

/** The prim and its ancestors, as far as they bind anything, the nearest first. */
function ownersAbove(prim: Prim): Prim[] {
  let owners = bindingOwners.get(prim);
  if (!owners) {
    const binds = prim.propertyNames().some((name) => name.startsWith('material:binding'));
    owners = [...(binds ? [prim] : []), ...(prim.parent ? ownersAbove(prim.parent) : [])];
    bindingOwners.set(prim, owners);
  }
  return owners;
}

/** The material of a mesh or a subset. */
export async function boundMaterial(prim: Prim, report: Report): Promise<Prim | undefined> {
  for (const purpose of PURPOSES) {
    let path: string | undefined;
    for (const owner of ownersAbove(prim)) {
      const binding = await bindingOn(owner, prim, purpose);
      if (binding && (!path || binding.overridesDescendants)) path = binding.material;
    }
    if (!path) continue;
    const material = await prim.find(path);
    if (material) return material;
    report.add('ignored', prim.subject('mesh'), `its material ${quote(path)} is not on the stage`);
  }
  return undefined;
}
