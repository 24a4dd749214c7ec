import type { DocumentModel } from '../../document/document';
import type { ModelContents, ModelSource } from '../../document/model';
import { NEIGHBOURS } from '../../document/points';
import type { ModelChange } from '../../protocol/window-calls';

let lastId = 0;

export function newModel(source: ModelSource): DocumentModel {
  return { ...source, id: ++lastId };
}

/** An order that stays the same whichever member is open. */
export function membersByName({ members }: ModelContents): string[] {
  return members.toSorted(new Intl.Collator('en', { numeric: true }).compare);
}

/** What the page's change does to a model's source. `contents` holds the lists that the page chose from. */
export function choicesOf(change: ModelChange, contents: ModelContents): Partial<ModelSource> {
  const { upAxis, unit, neighbours, strandWidth, beside, member, scene, variant, animation, time } = change;
  const clip = typeof animation === 'number' ? contents.animations[animation] : undefined;
  const ofOneFile = { scene: undefined, variant: undefined, animation: undefined, time: undefined };
  return {
    // Another member is another file, which has its own axes, scenes and animations.
    ...(member !== undefined && {
      ...ofOneFile,
      upAxis: undefined,
      unit: undefined,
      member: membersByName(contents)[member],
    }),
    ...(upAxis !== undefined && { upAxis: upAxis ?? undefined }),
    ...(unit !== undefined && { unit: unit ?? undefined }),
    ...(neighbours !== undefined && { neighbours: neighbours === NEIGHBOURS.usual ? undefined : neighbours }),
    ...(strandWidth !== undefined && { strandWidth: strandWidth === 1 ? undefined : strandWidth }),
    ...(beside !== undefined && { beside }),
    ...(scene !== undefined && { scene }),
    ...(variant !== undefined && { variant: variant === null ? undefined : contents.variants[variant] }),
    ...(animation !== undefined && { animation: animation ?? undefined, time: clip?.start }),
    ...(time !== undefined && { time }),
  };
}

/** The model, told of more places to look for its side files. The newest come first. */
export function searchingIn(model: DocumentModel, paths: string[]): DocumentModel {
  return { ...model, searchPaths: [...new Set([...paths, ...(model.searchPaths ?? [])])] };
}

/** Edits the models with these ids. If they have all gone meanwhile, the list stays the very same. */
export function edited(ids: number[], edit: (model: DocumentModel) => DocumentModel) {
  const isMeant = ({ id }: DocumentModel) => ids.includes(id);
  return (models: DocumentModel[]): DocumentModel[] =>
    models.some(isMeant) ? models.map((model) => (isMeant(model) ? edit(model) : model)) : models;
}
