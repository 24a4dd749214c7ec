import {
  ChartNoAxesColumn,
  Flame,
  Focus,
  FolderOpen,
  House,
  ImageDown,
  PackagePlus,
  PanelRight,
  Pause,
  Play,
  Redo2,
  Rows3,
  Save,
  Undo2,
} from 'lucide-react';
import { Toolbar } from 'radix-ui';
import logo from '../../assets/icon.png';
import { useDrawerState } from '../store/drawer-store';
import { useWindowState } from '../store/window-store';
import { CommandButton } from './CommandButton';
import { ViewChooser } from './ViewChooser';

function Title() {
  const title = useWindowState((state) => state.title);
  const isUnsaved = useWindowState((state) => state.isUnsaved);
  return (
    <div className="title">
      <h1>{title}</h1>
      {isUnsaved && <span className="edited-dot" role="img" aria-label="Unsaved changes" title="Unsaved changes" />}
    </div>
  );
}

export function TopBar() {
  const disabled = useWindowState((state) => state.scene === null);
  const canUndo = useWindowState((state) => state.canUndo);
  const canRedo = useWindowState((state) => state.canRedo);
  const showsStatistics = useDrawerState((state) => state.isOpen);
  const paused = useWindowState((state) => state.paused);
  const panelsVisible = useWindowState((state) => state.panelsVisible);
  const overlays = useWindowState((state) => state.overlays);
  return (
    <Toolbar.Root className="top-bar" aria-label="Main tools">
      <div className="top-bar-group">
        <img className="logo" src={logo} alt="" draggable={false} />
        <CommandButton command="open-model" label="Open a model" text="Open" icon={<FolderOpen />} />
        <CommandButton
          command="add-model"
          label="Add a model to the scene"
          text="Add"
          icon={<PackagePlus />}
          disabled={disabled}
        />
        <CommandButton
          command="save-project"
          label="Save the project"
          text="Save"
          icon={<Save />}
          disabled={disabled}
        />
        <CommandButton
          command="show-export"
          label="Export pictures"
          text="Export"
          icon={<ImageDown />}
          disabled={disabled}
        />
        <Toolbar.Separator className="separator" />
        <CommandButton command="undo" label="Undo" icon={<Undo2 />} disabled={!canUndo} />
        <CommandButton command="redo" label="Redo" icon={<Redo2 />} disabled={!canRedo} />
      </div>
      <Title />
      <div className="top-bar-group end">
        <ViewChooser disabled={disabled} />
        <CommandButton
          command="toggle-pause"
          label={paused ? 'Resume' : 'Pause'}
          icon={paused ? <Play className="accent" /> : <Pause />}
          disabled={disabled}
        />
        <CommandButton command="frame-scene" label="Frame the scene" icon={<Focus />} disabled={disabled} />
        <CommandButton command="reset-camera" label="Reset the camera" icon={<House />} disabled={disabled} />
        <Toolbar.Separator className="separator" />
        <CommandButton
          command="toggle-tiles"
          label="Show tiles"
          icon={<Rows3 />}
          pressed={overlays.tiles}
          disabled={disabled}
        />
        <CommandButton
          command="toggle-traversal-cost"
          label="Show traversal cost"
          icon={<Flame />}
          pressed={overlays.traversalCost}
          disabled={disabled}
        />
        <Toolbar.Separator className="separator" />
        <CommandButton
          command="toggle-statistics"
          label="Statistics"
          icon={<ChartNoAxesColumn />}
          pressed={showsStatistics}
        />
        <CommandButton command="toggle-panels" label="Panels" icon={<PanelRight />} pressed={panelsVisible} />
      </div>
    </Toolbar.Root>
  );
}
