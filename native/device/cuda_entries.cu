// The kernels' CUDA entry points. Their names carry the role, for the build's report.
#include "device/cuda_entries.h"

// For the host, nvcc would make stubs of these, which could be linked in place of the CPU device's.
#ifdef __CUDA_ARCH__
#include "kernel/build/covering.cpp"
#include "kernel/build/merging.cpp"
#include "kernel/build/refitting.cpp"
#include "kernel/build/sorting.cpp"
#include "kernel/build/widening.cpp"
#endif

namespace tessera {

template <typename Kernel>
__device__ __forceinline__ void enter(const Kernel& kernel, StartLog* log) {
  const Thread thread{blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x};
  if (thread.index == 0) log->startsNs[log->count++] = static_cast<uint32_t>(deviceClockNs());
  __syncwarp();
  kernel.run(thread);
}

// A cap on registers, where launch bounds would also fix the block's size.
#define TESSERA_ENTRY(role, name, Type)                                             \
  constexpr uint32_t k##Type##Registers = Type::kInfo.mostRegisters();              \
  extern "C" __global__ void __maxnreg__(k##Type##Registers)                        \
      tessera_##role##_##name(const __grid_constant__ Type kernel, StartLog* log) { \
    enter(kernel, log);                                                             \
  }
TESSERA_KERNELS(TESSERA_ENTRY)

const void* cudaEntryOf(KernelId kernel) {
#define TESSERA_ADDRESS(role, name, Type) reinterpret_cast<const void*>(&tessera_##role##_##name),
  static const std::array entries{TESSERA_KERNELS(TESSERA_ADDRESS)};
  return entries[indexOf(kernel)];
}

}  // namespace tessera
