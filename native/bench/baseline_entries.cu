#include "bench/baselines.h"

namespace tessera {

// Left to choose for sm_120, the assembler spills to keep to 56 registers.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1200
#define TESSERA_BASELINE_BOUNDS __launch_bounds__(kBaselineBlockThreads, 1)
#else
#define TESSERA_BASELINE_BOUNDS __launch_bounds__(kBaselineBlockThreads)
#endif

#define TESSERA_ENTRY(name, ...)                                              \
  extern "C" __global__ void TESSERA_BASELINE_BOUNDS tessera_baseline_##name( \
      const __grid_constant__ BaselineJob job) {                              \
    traceBaseline<BaselineChoice<__VA_ARGS__>::Walker>(job);                  \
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
