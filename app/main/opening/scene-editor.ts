import { dirname } from 'node:path';
import { MAX_MODELS, type DocumentModel } from '../../document/document';
import {
  ENVIRONMENT_EXTENSIONS,
  exportAdvice,
  fileExtension,
  partAdvice,
  SCENE_EXTENSIONS,
} from '../../document/file-kinds';
import type { ModelChange, OpenMode, WindowRequest } from '../../protocol/window-calls';
import { fewOf } from '../loading/load-notices';
import type { Load, Loader } from '../loading/loader';
import { notify } from '../state/notices';
import { fileNameOf } from '../state/file-names';
import type { MainStore } from '../state/store';
import { chooseFiles, isFolder, type FileChoice } from './choose-files';
import { isNamesake, missingFilesOf, type MissingFile } from './missing-files';
import { choicesOf, edited, newModel, searchingIn } from './model-edits';

const listOf = (extensions: readonly string[]) =>
  new Intl.ListFormat('en', { type: 'disjunction' }).format(extensions.map((extension) => `.${extension}`));
const KNOWN_FILES = `Tessera opens models from ${listOf(SCENE_EXTENSIONS)} files, and light from ${listOf(ENVIRONMENT_EXTENSIONS)} files.`;

function adviceFor(path: string): string {
  const advice = exportAdvice(path) ?? partAdvice(path);
  return advice ? `${advice.replace(/^./, (letter) => letter.toUpperCase())}.` : KNOWN_FILES;
}

/** Missing files, and the load to try once the user has pointed to them. */
interface Search {
  missing: MissingFile[];
  load: Load;
}

/** Turns what the user does with files and models into loads. Nothing here rejects: a failure becomes a notice. */
export class SceneEditor {
  constructor(
    private readonly store: MainStore,
    private readonly loader: Loader,
    private readonly mayDropWork: (why: { forModel: boolean }) => Promise<boolean> = () => Promise.resolve(true),
  ) {}

  /** Opens files and folders that were given together. */
  async openPaths(paths: string[], mode: OpenMode): Promise<void> {
    const choice = await chooseFiles(paths);
    const { models, lights, sideFiles, foreign } = choice;
    if (models.length > 0) return this.openModels(choice, this.store.getState().content ? mode : 'open');
    if (foreign.length > 0) return this.refuse(foreign[0]);

    const search = this.searchOf(this.loader.failedLoad() ? 'failed-load' : 'scene');
    const newLights = lights.filter((path) => !search.missing.some(({ name }) => isNamesake(name, path)));
    if (search.missing.length > 0 && sideFiles.length > newLights.length) {
      return this.retry(search, (model) => searchingIn(model, sideFiles), newLights);
    }
    if (lights.length > 0) return this.loader.load({ lights });
    // The importer can say best what a folder lacks, and what a file with no extension is.
    if (!fileExtension(paths[0]) || (await isFolder(paths[0])))
      return this.openModels({ ...choice, models: [paths[0]], sideFiles: [] }, mode);
    this.refuse(paths[0]);
  }

  async changeModel(id: number, change: ModelChange): Promise<void> {
    const { content, document } = this.store.getState();
    const contents = content?.scene.models[document.models.findIndex((model) => model.id === id)];
    if (!contents) return;
    const choices = choicesOf(change, contents);
    await this.loader.load({ kind: 'change', models: edited([id], (model) => ({ ...model, ...choices })) });
  }

  /** The last model stays. */
  removeModel(id: number): Promise<void> {
    const models = (current: DocumentModel[]) => {
      const shown = this.store.getState().content?.scene.models;
      const rest = current.flatMap((model, at) =>
        model.id === id ? [] : { ...model, idPrefix: model.idPrefix ?? shown?.[at].idPrefix },
      );
      return rest.length > 0 && rest.length < current.length ? rest : current;
    };
    return this.loader.load({ kind: 'change', models });
  }

  /** A file that the user picks stands for the missing one whatever its name, and the rest are looked for beside it. */
  async findMissing(
    { of, pick, entry }: WindowRequest<'findMissing'>,
    ask: (missing: MissingFile) => Promise<string | undefined>,
  ): Promise<void> {
    const search = this.searchOf(of);
    const asked = search.missing.find((missing) => entry === undefined || missing.entry === entry);
    const path = asked && (await ask(asked));
    if (!path) return;
    if (pick === 'folder') return this.retry(search, (model) => searchingIn(model, [path]));
    // Asked for any of them, the user may well pick another than the first.
    const { name, modelId } =
      (entry === undefined && search.missing.find((missing) => isNamesake(missing.name, path))) || asked;
    await this.retry(search, (model) => ({
      ...searchingIn(model, [dirname(path)]),
      ...(model.id === modelId && { located: { ...model.located, [name]: path } }),
    }));
  }

  private async openModels({ models: paths, lights, sideFiles, foreign }: FileChoice, mode: OpenMode): Promise<void> {
    if (mode === 'open' && !(await this.mayDropWork({ forModel: true }))) return;
    const room = Math.max(MAX_MODELS - (mode === 'add' ? this.store.getState().document.models.length : 0), 0);
    if (paths.length > room) {
      notify(
        this.store,
        'warning',
        `A scene holds ${MAX_MODELS} models at most`,
        `Left out: ${fewOf(paths.slice(room).map(fileNameOf))}`,
      );
    }
    if (foreign.length > 0) notify(this.store, 'warning', `Left out ${fileNameOf(foreign[0])}`, adviceFor(foreign[0]));
    const added = paths.slice(0, room).map((path) =>
      newModel({
        path,
        ...(sideFiles.length > 0 && { searchPaths: sideFiles }),
        ...(mode === 'add' && { beside: true }),
      }),
    );
    await this.loader.load({
      kind: mode,
      lights,
      models: (current) => (mode === 'add' ? [...current, ...added] : added),
    });
  }

  private searchOf(of: WindowRequest<'findMissing'>['of']): Search {
    const { content, document } = this.store.getState();
    if (of === 'scene')
      return { missing: content ? missingFilesOf(content.scene, document.models) : [], load: { kind: 'search' } };
    const failed = this.loader.failedLoad();
    return { missing: failed ? [failed.missing] : [], load: failed?.load ?? {} };
  }

  private async retry(
    { missing, load }: Search,
    edit: (model: DocumentModel) => DocumentModel,
    lights: string[] = [],
  ): Promise<void> {
    // The old scene may have been worked on since the load failed.
    if (load.kind === 'open' && !(await this.mayDropWork({ forModel: !load.edit }))) return;
    const apply = edited(
      missing.map(({ modelId }) => modelId),
      edit,
    );
    return this.loader.load({
      ...load,
      lights: [...lights, ...(load.lights ?? [])],
      models: (current) => apply(load.models?.(current) ?? current),
    });
  }

  private refuse(path: string): void {
    this.loader.notices.say('error', `Cannot open ${fileNameOf(path)}`, adviceFor(path));
  }
}
