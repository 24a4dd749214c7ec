#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace tessera {

class CudaError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Every CUDA call goes through this. `action` completes "CUDA failed to ...".
inline void checkCuda(cudaError_t result, const char* action) {
  if (result == cudaSuccess) return;
  throw CudaError(std::string("CUDA failed to ") + action + ": " + cudaGetErrorString(result) + " (" +
                  cudaGetErrorName(result) + ")");
}

}  // namespace tessera
