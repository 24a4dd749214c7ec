// How the user is working just now. It is the page's own affair.
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { PageCommand } from '../../app/protocol/commands';

export type Tool = Extract<PageCommand, `tool-${string}`>;
export type PanelTab = 'Objects' | 'Scene' | 'Material' | 'Light' | 'Camera' | 'Render';

interface ToolState {
  tool: Tool;
  isFlying: boolean;
  isPlaying: boolean;
  showsHistogram: boolean;
  tab: PanelTab;
  /** The lamp that is unfolded, and that a highlight moves. */
  lamp: number | null;
  dialog: 'export' | 'shortcuts' | null;
  /** Rises when the search box should take the focus. */
  searches: number;
}

export const useTools = create<ToolState>()(
  persist(
    (): ToolState => ({
      ...{ tool: 'tool-select', isFlying: false, isPlaying: false, showsHistogram: false },
      ...{ tab: 'Scene', lamp: null, dialog: null, searches: 0 },
    }),
    { name: 'tools', storage: createJSONStorage(() => sessionStorage), partialize: ({ tab, tool }) => ({ tab, tool }) },
  ),
);
