import { memo } from 'react';
import { limitsChanged, useLimits } from '../store/limit-changes';
import { useRenderState } from '../store/render-store';
import { ResetButton } from '../widgets/ResetButton';

/** Whole warps, up to CUDA's largest block. The tracer refuses those that a kernel's registers do not allow. */
const BLOCK_SIZES = Array.from({ length: 32 }, (_, warps) => 32 * (warps + 1));

export const BlockSize = memo(function BlockSize({ name, untuned }: { name: string; untuned: number }) {
  const usual = useRenderState(
    (state) => state.status?.stats.fitting?.kernels.find((fit) => fit.name === name)?.blockThreads ?? untuned,
  );
  const { [name]: chosen = usual, ...others } = useLimits().blockThreads;
  const choose = (threads: number) =>
    limitsChanged({ blockThreads: threads === usual ? others : { ...others, [name]: threads } });
  return (
    <span className="block-size">
      {chosen !== usual && (
        <ResetButton label={`Default block size of ${name}`} usual={usual} onClick={() => choose(usual)} />
      )}
      <select
        className="chooser"
        aria-label={`Block size of ${name}`}
        value={chosen}
        onChange={({ target }) => choose(Number(target.value))}
      >
        {BLOCK_SIZES.map((threads) => (
          <option key={threads}>{threads}</option>
        ))}
      </select>
    </span>
  );
});
