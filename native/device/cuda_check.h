#pragma once

#include <cuda_runtime_api.h>

#include <chrono>

#include "device/device_errors.h"

namespace tessera {

/// Every CUDA call goes through this. `action` completes "CUDA failed to ...".
inline void checkCuda(cudaError_t result, const char* action) {
  if (result == cudaSuccess) return;
  throw DeviceFault(std::string("CUDA failed to ") + action + ": " + cudaGetErrorString(result) + " (" +
                        cudaGetErrorName(result) + ")",
                    result == cudaErrorLaunchTimeout);
}

/// Running out of memory is the one error that leaves the context sound.
inline bool succeeded(cudaError_t result, const char* action) {
  if (result == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    return false;
  }
  checkCuda(result, action);
  return true;
}

/// Asks at least once whether some work is done, and then until it is or the time is up.
template <typename Query>
bool pollFor(double ms, Query query) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double, std::milli>(ms);
  cudaError_t state = query();
  while (state == cudaErrorNotReady && std::chrono::steady_clock::now() < end) state = query();
  if (state != cudaErrorNotReady) checkCuda(state, "finish its work");
  return state != cudaErrorNotReady;
}

}  // namespace tessera
