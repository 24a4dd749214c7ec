// The kernels' CUDA entry points. Their names carry the role, for the build's report.
#include "device/cuda_entries.h"

namespace tessera {

#define TESSERA_ENTRY(role, name, Type)                                                                \
  extern "C" __global__ void __launch_bounds__(Type::kInfo.blockThreads,                               \
                                               Type::kInfo.residentThreads / Type::kInfo.blockThreads) \
      tessera_##role##_##name(const __grid_constant__ Type kernel) {                                   \
    kernel.run({blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x});                       \
  }
TESSERA_KERNELS(TESSERA_ENTRY)

const void* cudaEntryOf(KernelId kernel) {
#define TESSERA_ADDRESS(role, name, Type) reinterpret_cast<const void*>(&tessera_##role##_##name),
  static const std::array entries{TESSERA_KERNELS(TESSERA_ADDRESS)};
  return entries[indexOf(kernel)];
}

}  // namespace tessera
