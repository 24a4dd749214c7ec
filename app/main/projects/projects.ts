import { mapRequestsOf } from '../../document/edits/edited-materials';
import { PROJECT_EXTENSION } from '../../document/file-kinds';
import { choicesOf, projectOf, type Project } from '../../project/project';
import { readProject, writeProject } from '../../project/project-file';
import { messageOf } from '../../protocol/rpc';
import type { Loader } from '../loading/loader';
import { newModel } from '../opening/model-edits';
import { dismissTitled, notify } from '../state/notices';
import { fileNameOf } from '../state/file-names';
import { belongsToModel } from '../state/snapshot';
import { hasUnsavedWork, titleOf, type MainStore } from '../state/store';
import { mayWrite, suggestedPath, withExtension, type ReplaceDialog } from './save-path';

const NOT_SAVED = 'The project was not saved';

export interface ProjectDialogs extends ReplaceDialog {
  /** Empty if the user cancels. */
  askWhereToSave(suggestion: string): Promise<string>;
  askAboutUnsavedWork(name: string): Promise<'save' | 'discard' | 'cancel'>;
}

/** Opens and saves projects. Nothing here rejects: a failure becomes a notice. */
export class Projects {
  constructor(
    private readonly store: MainStore,
    private readonly loader: Loader,
    private readonly dialogs: ProjectDialogs,
  ) {}

  /** An autosave opens as the unsaved work of its own project. */
  async open(path: string, onShown?: () => void): Promise<void> {
    const { assets } = this.store.getState();
    let project: Project;
    try {
      // A file that cannot open should not cost the user a question first.
      readProject(path, assets);
      if (!(await this.mayDropWork())) return;
      project = readProject(path, assets);
    } catch (error) {
      return void notify(this.store, 'error', `Cannot open ${fileNameOf(path)}`, messageOf(error));
    }
    const models = project.models.map(newModel);
    const projectPath = onShown ? (project.autosaveOf ?? null) : path;
    await this.loader.load({
      ...{ kind: 'open', models: () => models, lights: [project.environment], isLightOptional: true },
      ...{ maps: mapRequestsOf(project.edits.materials), keepsExposure: true, onShown },
      edit: (next, { scene }) => ({ ...next, ...choicesOf(project, scene.origin), projectPath }),
    });
  }

  /** False if the user cancels, or it fails. */
  async save({ ask = false } = {}): Promise<boolean> {
    if (this.store.getState().isPreviewing) await this.loader.settled();
    const { content, document, opened } = this.store.getState();
    if (!content) return false;
    const usual = document.projectPath ?? suggestedPath(this.store.getState(), `.${PROJECT_EXTENSION}`);
    const chosen = ask || !document.projectPath ? await this.dialogs.askWhereToSave(usual) : usual;
    if (!chosen) return false;
    const projectPath = withExtension(chosen, PROJECT_EXTENSION);
    if (!(await mayWrite(this.dialogs, projectPath, chosen))) return false;
    const state = this.store.getState();
    if (state.opened !== opened || state.isPreviewing) return false;
    const saved = { ...state.document, projectPath };
    try {
      writeProject(projectPath, projectOf(saved, state.content!.scene.origin), state.assets);
    } catch (error) {
      notify(this.store, 'error', NOT_SAVED, messageOf(error));
      return false;
    }
    dismissTitled(this.store, NOT_SAVED);
    this.store.setState({ document: saved, saved });
    return true;
  }

  /** Asks about unsaved work. Light and camera settings go on with a new model, so `forModel` asks only if more would be lost. */
  async mayDropWork({ forModel = false } = {}): Promise<boolean> {
    const state = this.store.getState();
    if (!hasUnsavedWork(state) || (forModel && !belongsToModel(state.document))) return true;
    const answer = await this.dialogs.askAboutUnsavedWork(titleOf(state));
    return answer === 'discard' || (answer === 'save' && this.save());
  }
}
