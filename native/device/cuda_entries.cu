// The kernels' CUDA entry points, but for those of unfused_entries.cu and effect_entries.cu.
#include "device/cuda_entries.h"
#include "device/cuda_entry.h"

// For the host, nvcc would make stubs of these, which could be linked in place of the CPU device's.
#ifdef __CUDA_ARCH__
#include "kernel/build/covering.cpp"
#include "kernel/build/merging.cpp"
#include "kernel/build/refitting.cpp"
#include "kernel/build/sorting.cpp"
#include "kernel/build/widening.cpp"
#include "kernel/points/branching.cpp"
#include "kernel/points/neighbour_search.h"
#include "kernel/points/ordering.cpp"
#endif

namespace tessera {

#define TESSERA_DECLARE_ENTRY(role, name, Type) \
  extern "C" __global__ void tessera_##role##_##name(const __grid_constant__ Type kernel, StartLog* log);
TESSERA_KERNELS_BY_FUSING(TESSERA_DEFINE_ENTRY, TESSERA_DECLARE_ENTRY)
TESSERA_EFFECT_KERNELS(TESSERA_DECLARE_ENTRY)

const void* cudaEntryOf(KernelId kernel) {
#define TESSERA_ADDRESS(role, name, Type) reinterpret_cast<const void*>(&tessera_##role##_##name),
  static const std::array entries{TESSERA_KERNELS(TESSERA_ADDRESS)};
  return entries[indexOf(kernel)];
}

}  // namespace tessera
