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
  Rows3,
  SunMedium,
} from 'lucide-react';
import { Toolbar } from 'radix-ui';
import type { ReactNode } from 'react';
import { MENU_KEYS, PLAIN_KEYS, type Command } from '../../app/protocol/commands';
import logo from '../../assets/icon.png';
import { STATISTICS_KEY, statisticsToggled, useDrawerState } from '../store/drawer-store';
import { run, useWindowState } from '../store/window-store';
import { Hint } from '../widgets/Hint';

interface CommandButtonProps {
  command: Command;
  label: string;
  icon: ReactNode;
  /** Shown beside the icon where there is room. */
  text?: string;
  pressed?: boolean;
  disabled?: boolean;
}

function CommandButton({ command, label, icon, text, pressed, disabled }: CommandButtonProps) {
  return (
    <Hint text={label} shortcut={MENU_KEYS[command] ?? PLAIN_KEYS[command]}>
      <Toolbar.Button
        className="button quiet"
        aria-label={label}
        aria-pressed={pressed}
        disabled={disabled}
        onClick={() => run(command)}
      >
        {icon}
        {text && <span className="button-text">{text}</span>}
      </Toolbar.Button>
    </Hint>
  );
}

function StatisticsButton() {
  const isOpen = useDrawerState((state) => state.isOpen);
  return (
    <Hint text="Statistics" shortcut={STATISTICS_KEY}>
      <Toolbar.Button
        className="button quiet"
        aria-label="Statistics"
        aria-pressed={isOpen}
        onClick={statisticsToggled}
      >
        <ChartNoAxesColumn />
      </Toolbar.Button>
    </Hint>
  );
}

export function TopBar() {
  const sceneName = useWindowState((state) => state.scene?.name);
  const paused = useWindowState((state) => state.paused);
  const panelsVisible = useWindowState((state) => state.panelsVisible);
  const overlays = useWindowState((state) => state.overlays);
  const disabled = sceneName === undefined;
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
        <CommandButton command="open-environment" label="Light with an HDRI" text="Light" icon={<SunMedium />} />
        <CommandButton
          command="save-image"
          label="Save the image"
          text="Save"
          icon={<ImageDown />}
          disabled={disabled}
        />
      </div>
      <h1>{sceneName}</h1>
      <div className="top-bar-group end">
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
        <StatisticsButton />
        <CommandButton command="toggle-panels" label="Panels" icon={<PanelRight />} pressed={panelsVisible} />
      </div>
    </Toolbar.Root>
  );
}
