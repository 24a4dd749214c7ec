// How a kernel's struct becomes an entry point, for nvcc and NVRTC.
#pragma once

#include "device/start_log.h"
#include "kernel/base/warp.h"

namespace tessera {

template <typename Kernel>
__device__ __forceinline__ void enter(const Kernel& kernel, StartLog* log) {
  const Thread thread{blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x};
  if (thread.index == 0) log->startsNs[log->count++] = static_cast<uint32_t>(deviceClockNs());
  __syncwarp();
  kernel.run(thread);
}

}  // namespace tessera

// A cap on registers, where launch bounds would also fix the block's size.
#define TESSERA_CAPPED_ENTRY(symbol, Type, registers)                                                            \
  extern "C" __global__ void __maxnreg__(registers) symbol(const __grid_constant__ Type kernel, StartLog* log) { \
    enter(kernel, log);                                                                                          \
  }

// The name carries the role, for the build's report.
#define TESSERA_DEFINE_ENTRY(role, name, Type)                         \
  constexpr uint32_t k##Type##Registers = Type::kInfo.mostRegisters(); \
  TESSERA_CAPPED_ENTRY(tessera_##role##_##name, Type, k##Type##Registers)
