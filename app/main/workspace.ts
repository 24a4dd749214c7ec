import type { BrowserWindow } from 'electron';
import type { RotatingLog } from './diagnostics/log';
import { workspaceDialogs } from './dialogs';
import { MaterialEditing } from './editing/material-editing';
import { ObjectEditing } from './editing/object-editing';
import type { EngineSupervisor } from './engine-supervisor';
import { History } from './history';
import type { Importer } from './import-files';
import { Loader } from './loader';
import { LOCATIONS } from './locations';
import { Autosave } from './projects/autosave';
import { Projects } from './projects/projects';
import { Reloading } from './reloading';
import { SceneEditor } from './scene-editor';
import type { MainStore } from './store';
import { Thumbnails } from './thumbnails';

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
