#pragma once

#include <cuda_runtime_api.h>

#include "device/device_errors.h"

namespace tessera {

/// Every CUDA call goes through this. `action` completes "CUDA failed to ...".
inline void checkCuda(cudaError_t result, const char* action) {
  if (result == cudaSuccess) return;
  throw DeviceFault(std::string("CUDA failed to ") + action + ": " + cudaGetErrorString(result) + " (" +
                        cudaGetErrorName(result) + ")",
                    result == cudaErrorLaunchTimeout);
}

}  // namespace tessera
