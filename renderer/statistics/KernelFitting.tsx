import { useRenderState } from '../store/render-store';
import { Figure } from '../widgets/Figure';
import { explanationOf, gainOf, variantOf } from './fitting-words';

/** The variants in use, and what they gain. */
export function KernelFitting() {
  const fitting = useRenderState((state) => state.status!.stats.fitting);
  if (!fitting || fitting.kernels.length === 0) return null;
  return (
    <section className="kernel-fitting" aria-label="Kernel variants">
      <dl className="figures">
        {fitting.kernels.map((fit) => (
          <Figure key={fit.name} label={fit.name} value={gainOf(fit)} note={variantOf(fit)} />
        ))}
      </dl>
      <p className="note">{explanationOf(fitting)}</p>
    </section>
  );
}
