#pragma once

#include "device/device.h"

namespace tessera {

/// There is no GPU that this build can use. The message says why.
class CudaUnavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The first GPU that CUDA offers. The default budget is its free memory, less headroom for the desktop.
std::unique_ptr<Device> openCudaDevice();

}  // namespace tessera
