import {
  Aperture,
  Camera,
  ChartSpline,
  Crop,
  Footprints,
  Grid3x2,
  MousePointer2,
  Move3d,
  Paintbrush,
  Pipette,
  Rainbow,
  Rotate3d,
  Scale3d,
  Sparkle,
  SunMoon,
} from 'lucide-react';
import { Toolbar } from 'radix-ui';
import type { ReactNode } from 'react';
import type { AnyCommand } from '../../app/protocol/commands';
import { useSceneState } from '../store/scene-store';
import { useTools, type Tool } from '../store/tool-store';
import { useWindowState } from '../store/window-store';
import { CommandButton } from './CommandButton';

export function ToolRail() {
  const disabled = useWindowState((state) => state.scene === null);
  const falseColor = useWindowState((state) => state.falseColor);
  const { tool: chosen, isFlying, showsHistogram } = useTools();
  const clay = useSceneState((state) => state.edits.clay);
  const hasReferences = useSceneState((state) => state.edits.references !== null);
  const button = (command: AnyCommand, label: string, icon: ReactNode, pressed?: boolean) => (
    <CommandButton {...{ command, label, icon, pressed, disabled }} hintSide="right" />
  );
  const tool = (command: Tool, label: string, icon: ReactNode) => button(command, label, icon, command === chosen);
  return (
    <Toolbar.Root className="tool-rail" aria-label="Viewport tools" orientation="vertical">
      {tool('tool-select', 'Select', <MousePointer2 />)}
      {tool('tool-move', 'Move', <Move3d />)}
      {tool('tool-rotate', 'Rotate', <Rotate3d />)}
      {tool('tool-scale', 'Scale', <Scale3d />)}
      <Toolbar.Separator className="separator" />
      {tool('tool-turn-light', 'Turn the environment', <SunMoon />)}
      {tool('tool-highlight', 'Place a highlight', <Sparkle />)}
      {tool('tool-focus', 'Click to focus', <Aperture />)}
      {button('toggle-fly', 'Fly', <Footprints />, isFlying)}
      <Toolbar.Separator className="separator" />
      {tool('tool-probe', 'Probe pixels', <Pipette />)}
      {tool('tool-region', 'Render a region', <Crop />)}
      {button('toggle-histogram', 'Histogram', <ChartSpline />, showsHistogram)}
      {button('toggle-false-color', 'False colour', <Rainbow />, falseColor)}
      {button('take-snapshot', 'Take a snapshot', <Camera />)}
      <Toolbar.Separator className="separator" />
      {button('toggle-clay', 'Clay', <Paintbrush />, clay)}
      {button('toggle-references', 'Reference balls and chart', <Grid3x2 />, hasReferences)}
    </Toolbar.Root>
  );
}
