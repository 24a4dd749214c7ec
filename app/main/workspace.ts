import type { BrowserWindow } from 'electron';
import type { EngineSupervisor } from './children/engine-supervisor';
import { Thumbnails } from './children/thumbnails';
import type { RotatingLog } from './diagnostics/log';
import { History } from './editing/history';
import { MaterialEditing } from './editing/material-editing';
import { ObjectEditing } from './editing/object-editing';
import type { Importer } from './loading/import-files';
import { Loader } from './loading/loader';
import { Reloading } from './loading/reloading';
import { LOCATIONS } from './locations';
import { SceneEditor } from './opening/scene-editor';
import { Autosave } from './projects/autosave';
import { Projects } from './projects/projects';
import type { MainStore } from './state/store';
import { workspaceDialogs } from './window/dialogs';

interface Basics {
  window: BrowserWindow;
  store: MainStore;
  supervisor: EngineSupervisor;
  log: RotatingLog;
  /** The run's directory. */
  scratchFolder: string;
  spawnImporter: () => Importer;
}

/** All that works on the document, for commands and the page's calls to use. */
export function createWorkspace(basics: Basics) {
  const { window, store, supervisor, spawnImporter } = basics;
  const dialogs = workspaceDialogs(window);
  const loader = new Loader(store, supervisor, spawnImporter);
  const projects = new Projects(store, loader, dialogs);
  return {
    ...{ ...basics, dialogs, loader, projects },
    editor: new SceneEditor(store, loader, (why) => projects.mayDropWork(why)),
    history: new History(store, loader),
    objects: new ObjectEditing(store),
    materials: new MaterialEditing({ store, supervisor }),
    reloading: new Reloading(store, loader),
    autosave: new Autosave(store, projects, LOCATIONS.recovery),
    thumbnails: new Thumbnails(store, supervisor, spawnImporter),
  };
}

export type Workspace = ReturnType<typeof createWorkspace>;
