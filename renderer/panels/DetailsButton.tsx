import { statisticsToggled, tabChosen, useDrawerState, type StatisticsTab } from '../store/drawer-store';

/** Opens the statistics at a tab, or closes them if they are there. */
export function DetailsButton({ tab }: { tab: StatisticsTab }) {
  const isShown = useDrawerState((state) => state.isOpen && state.tab === tab);
  return (
    <button
      className="chip"
      aria-label={`Details of ${tab.toLowerCase()}`}
      aria-expanded={isShown}
      onClick={() => (isShown ? statisticsToggled() : tabChosen(tab))}
    >
      Details
    </button>
  );
}
