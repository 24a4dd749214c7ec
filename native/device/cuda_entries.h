#pragma once

#include "device/kernel_table.h"

namespace tessera {

/// The handle that the CUDA runtime knows a kernel by.
const void* cudaEntryOf(KernelId kernel);

}  // namespace tessera
