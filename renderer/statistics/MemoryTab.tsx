import type { LargeItem, MemoryStats, Residence } from '../../app/document/stats';
import type { SceneSummary } from '../../app/protocol/window-state';
import { formatCount, formatMegabytes } from '../format';
import { useRenderState } from '../store/render-store';
import { useWindowState } from '../store/window-store';
import { Facts } from '../widgets/Facts';
import { FigureTable, type Column } from '../widgets/FigureTable';
import { Swatch } from '../widgets/ShareBar';
import { Term } from '../widgets/Term';
import { MemoryBars } from './MemoryBars';
import { colorOfUse, presentUses, USES } from './memory-uses';
import { whereItLives } from './memory-words';

const megabytesIfAny = (bytes: number) => (bytes > 0 ? formatMegabytes(bytes) : null);

const RESIDENCE_COLUMNS: Column<Residence>[] = [
  { title: 'Device', cell: ({ deviceBytes }) => megabytesIfAny(deviceBytes) },
  { title: 'Host', cell: ({ hostBytes }) => megabytesIfAny(hostBytes) },
];

const USE_COLUMNS: Column<MemoryStats['uses'][number]>[] = [
  {
    title: 'Use',
    cell: ({ use }) => (
      <>
        <Swatch color={colorOfUse(use)} />
        <Term hint={USES[use].hint}>{USES[use].label}</Term>
      </>
    ),
  },
  ...RESIDENCE_COLUMNS,
];

function nameOf({ kind, id }: LargeItem, scene: SceneSummary | null): string {
  return (kind === 'environment' ? scene?.environmentName : scene?.itemNames[id]) ?? 'Unnamed';
}

const ITEM_COLUMNS: Column<LargeItem & { name: string; what: string }>[] = [
  {
    title: 'Largest',
    cell: ({ name }) => (
      <span className="item-name selectable" title={name}>
        {name}
      </span>
    ),
  },
  { title: 'Kind', isText: true, cell: ({ what }) => <span className="faint">{what}</span> },
  ...RESIDENCE_COLUMNS,
  { title: 'Where', isText: true, cell: whereItLives },
  {
    title: 'Levels',
    hint: "A texture's levels of detail, from 0, the finest. Filled: on the device. Hollow: on the host",
    isText: true,
    cell: ({ levelsOnHost }) => (
      <span className="levels" aria-hidden>
        {levelsOnHost.map((isOnHost, level) => (
          <span key={level} data-on-host={isOnHost} />
        ))}
      </span>
    ),
  },
];

export function MemoryTab() {
  const memory = useRenderState((state) => state.status!.stats.memory);
  const isCpu = useRenderState((state) => state.status!.stats.device.kind === 'cpu');
  const scene = useWindowState((state) => state.scene);
  return (
    <div className="beside">
      <div className="stack">
        <MemoryBars memory={memory} />
        <FigureTable label="Memory by use" columns={USE_COLUMNS} rows={presentUses(memory)} keyOf={({ use }) => use} />
        <Facts
          rows={{
            'Peak under this budget': formatMegabytes(memory.peakDeviceBytes),
            'Least budget that works': formatMegabytes(memory.leastBytes),
            'Pool of paths': `${formatCount(memory.poolPaths)} of ${formatCount(memory.preferredPoolPaths)}`,
          }}
        />
        {isCpu && <p className="note">The CPU keeps the budget as a GPU would, but both sides are the same memory.</p>}
      </div>
      <FigureTable
        label="Largest textures and meshes"
        columns={ITEM_COLUMNS}
        rows={memory.largest.map((item) => ({
          ...item,
          name: nameOf(item, scene),
          what: scene?.meshShapes[item.id] ?? item.kind,
        }))}
        keyOf={({ kind, id }) => kind + id}
      />
    </div>
  );
}
