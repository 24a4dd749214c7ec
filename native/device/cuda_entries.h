#pragma once

#include "device/kernel_table.h"

namespace tessera {

/// When each kernel of a launch began: the low word of the device's clock, in ns. Events between the kernels would
/// cost the host a call for each, and the device a gap.
struct StartLog {
  uint32_t count;
  uint32_t startsNs[kMostKernelsPerLaunch];
};

/// The handle that the CUDA runtime knows a kernel by. Its parameters are the kernel's struct and a StartLog's address.
const void* cudaEntryOf(KernelId kernel);

}  // namespace tessera
