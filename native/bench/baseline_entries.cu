#include "bench/baselines.h"

namespace tessera {

#define TESSERA_ENTRY(name, ...)                                         \
  extern "C" __global__ void __launch_bounds__(kBaselineBlockThreads)    \
      tessera_baseline_##name(const __grid_constant__ BaselineJob job) { \
    traceBaseline<BaselineChoice<__VA_ARGS__>::Walker>(job);             \
  }
#define TESSERA_ENTRIES(...) TESSERA_BASELINE_KERNELS(TESSERA_ENTRY, __VA_ARGS__)
TESSERA_BASELINES(TESSERA_ENTRIES)

const void* cudaEntryOfBaseline(size_t kernel) {
#define TESSERA_ADDRESS(name, ...) &tessera_baseline_##name,
#define TESSERA_ADDRESSES(...) TESSERA_BASELINE_KERNELS(TESSERA_ADDRESS, __VA_ARGS__)
  static const std::array entries{TESSERA_BASELINES(TESSERA_ADDRESSES)};
  return reinterpret_cast<const void*>(entries[kernel]);
}

}  // namespace tessera
