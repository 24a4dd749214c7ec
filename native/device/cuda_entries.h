#pragma once

#include "device/kernel_table.h"

namespace tessera {

/// The handle that the CUDA runtime knows a kernel by. Its parameters are the kernel's struct and a StartLog's address.
const void* cudaEntryOf(KernelId kernel);

}  // namespace tessera
