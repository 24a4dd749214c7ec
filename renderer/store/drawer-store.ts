// The statistics drawer is the page's own affair. Session storage brings it back after a reload or a crash.
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

export const STATISTICS_KEY = 'S';

export type StatisticsTab = 'Memory' | 'Kernels' | 'Launches' | 'Traversal';

export const useDrawerState = create<{ isOpen: boolean; tab: StatisticsTab }>()(
  persist(() => ({ isOpen: false as boolean, tab: 'Memory' as StatisticsTab }), {
    name: 'statistics',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function statisticsToggled(): void {
  useDrawerState.setState(({ isOpen }) => ({ isOpen: !isOpen }));
}

export function tabChosen(tab: StatisticsTab): void {
  useDrawerState.setState({ isOpen: true, tab });
}
