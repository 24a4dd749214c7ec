#pragma once

#include <cstddef>
#include <optional>

namespace tessera {

/// The memory that all programs use on a CUDA device, from the driver's NVML library, or nothing where that is not
/// installed. CUDA's own figure needs a context, so it cannot tell what a context costs.
std::optional<size_t> driverUsedBytes(int cudaDevice);

}  // namespace tessera
