#include "device/kernel_builds.h"

namespace tessera {

std::vector<KernelBuild> kernelBuilds() {
  return {
#ifdef TESSERA_WITH_CUDA
#include "cuda_entries.report.inc"
// The product comes first.
#include "baseline_entries.report.inc"
#endif
  };
}

}  // namespace tessera
