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
import { ViewChooser } from './ViewChooser';

interface ButtonProps {
  label: string;
  icon: ReactNode;
  /** Shown beside the icon where there is room. */
  text?: string;
  pressed?: boolean;
  disabled?: boolean;
}

interface ToolButtonProps extends ButtonProps {
  shortcut: string | undefined;
  onClick: () => void;
}

function ToolButton({ label, icon, text, pressed, disabled, shortcut, onClick }: ToolButtonProps) {
  return (
    <Hint text={label} shortcut={shortcut}>
      <Toolbar.Button
        className="button quiet"
        aria-label={label}
        aria-pressed={pressed}
        disabled={disabled}
        onClick={onClick}
      >
        {icon}
        {text && <span className="button-text">{text}</span>}
      </Toolbar.Button>
    </Hint>
  );
}

function CommandButton({ command, ...button }: ButtonProps & { command: Command }) {
  return <ToolButton {...button} shortcut={MENU_KEYS[command] ?? PLAIN_KEYS[command]} onClick={() => run(command)} />;
}

function StatisticsButton() {
  const isOpen = useDrawerState((state) => state.isOpen);
  return (
    <ToolButton
      label="Statistics"
      icon={<ChartNoAxesColumn />}
      pressed={isOpen}
      shortcut={STATISTICS_KEY}
      onClick={statisticsToggled}
    />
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
        <StatisticsButton />
        <CommandButton command="toggle-panels" label="Panels" icon={<PanelRight />} pressed={panelsVisible} />
      </div>
    </Toolbar.Root>
  );
}
