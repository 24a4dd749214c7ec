// The statistics drawer is the page's own affair. Session storage brings it back after a reload or a crash.
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

export type StatisticsTab = 'Memory' | 'Kernels' | 'Launches' | 'Traversal';

interface DrawerState {
  isOpen: boolean;
  tab: StatisticsTab;
}

export const useDrawerState = create<DrawerState>()(
  persist((): DrawerState => ({ isOpen: false, tab: 'Memory' }), {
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
