#include "device/kernel_builds.h"

namespace tessera {

std::vector<KernelBuild> kernelBuilds() {
  return {
#ifdef TESSERA_WITH_CUDA
#include "cuda_entries.report.inc"
#include "effect_entries.report.inc"
#include "unfused_entries.report.inc"
// The product comes first.
#include "baseline_entries.report.inc"
#endif
  };
}

VariantSources variantSources() {
  return {
#ifdef TESSERA_WITH_CUDA
      TESSERA_NVCC_VERSION,
#include "variant_sources.inc"
#endif
  };
}

}  // namespace tessera
