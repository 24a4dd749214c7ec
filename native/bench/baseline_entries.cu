#include "bench/baselines.h"

namespace tessera {

#define TESSERA_ENTRY(name, ...)                                         \
  extern "C" __global__ void __launch_bounds__(kBaselineBlockThreads)    \
      tessera_baseline_##name(const __grid_constant__ BaselineJob job) { \
    traceBaseline<WalkerOf<__VA_ARGS__>>(job);                           \
  }
#define TESSERA_ENTRIES(name, width, sharedDepth)         \
  TESSERA_ENTRY(name##Closest, width, sharedDepth, false) \
  TESSERA_ENTRY(name##Shadow, width, sharedDepth, true)
TESSERA_BASELINES(TESSERA_ENTRIES)

const void* cudaEntryOfBaseline(size_t baseline, bool anyHit) {
#define TESSERA_ADDRESSES(name, width, sharedDepth) &tessera_baseline_##name##Closest, &tessera_baseline_##name##Shadow,
  static const std::array entries{TESSERA_BASELINES(TESSERA_ADDRESSES)};
  return reinterpret_cast<const void*>(entries[2 * baseline + (anyHit ? 1 : 0)]);
}

}  // namespace tessera
