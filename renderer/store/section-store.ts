// Which panels the user has folded or unfolded, by title. It outlasts hiding the panels, and a reload of the page.
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

type OpenSections = Partial<Record<string, boolean>>;

export const useOpenSections = create<OpenSections>()(
  persist(() => ({}), { name: 'sections', storage: createJSONStorage(() => sessionStorage) }),
);

export function sectionToggled(title: string, isOpen: boolean): void {
  useOpenSections.setState({ [title]: isOpen });
}
