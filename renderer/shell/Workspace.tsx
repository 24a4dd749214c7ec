import { useEffect, useRef, useSyncExternalStore, type ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { ObjectsColumn } from '../outliner/ObjectsColumn';
import { Panels } from '../panels/Panels';
import { useTools } from '../store/tool-store';
import { useWindowState } from '../store/window-store';
import { ToolRail } from './ToolRail';

/** Narrower than this, the outliner is one of the panels' tabs. */
const wide = matchMedia('(width >= 1000px)');
const NARROW_PANELS_WIDTH = 304;

function onWidthChange(listener: () => void): () => void {
  wide.addEventListener('change', listener);
  return () => wide.removeEventListener('change', listener);
}

/** The stage between its two columns, whose widths are remembered. */
export function Workspace({ stage }: { stage: ReactNode }) {
  const isWide = useSyncExternalStore(onWidthChange, () => wide.matches);
  const hasColumns = useWindowState((state) => state.panelsVisible && state.isConnected);
  const { outlinerWidth, panelsWidth } = useWindowState((state) => state.preferences);
  const searches = useTools((state) => state.searches);
  const left = useRef<HTMLDivElement>(null);
  const right = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (searches > 0 && !wide.matches) useTools.setState({ tab: 'Objects' });
  }, [searches]);

  function remember(): void {
    if (!left.current || !right.current) return;
    void window.tessera.changePreferences({
      outlinerWidth: left.current.offsetWidth,
      panelsWidth: right.current.offsetWidth,
    });
  }

  const column = { groupResizeBehavior: 'preserve-pixel-size', maxSize: 900 } as const;
  return (
    <Group
      className="workspace"
      onLayoutChanged={(_, { isUserInteraction }) => isUserInteraction && requestAnimationFrame(remember)}
    >
      {hasColumns && isWide && (
        <>
          <Panel id="objects" elementRef={left} {...column} defaultSize={outlinerWidth} minSize={200}>
            <ObjectsColumn />
          </Panel>
          <Separator className="splitter" aria-label="Width of the outliner" />
        </>
      )}
      <Panel id="stage" className="middle" minSize={240}>
        <ToolRail />
        {stage}
      </Panel>
      {hasColumns && (
        <>
          <Separator className="splitter" aria-label="Width of the panels" />
          <Panel
            key={String(isWide)}
            id={isWide ? 'panels' : 'narrow-panels'}
            elementRef={right}
            {...column}
            defaultSize={isWide ? panelsWidth : NARROW_PANELS_WIDTH}
            minSize={NARROW_PANELS_WIDTH}
          >
            <Panels withObjects={!isWide} />
          </Panel>
        </>
      )}
    </Group>
  );
}
