#pragma once

#include "device/device.h"

namespace tessera {

/// There is no GPU that this build can use. The message says why.
class CudaUnavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct CudaCard {
  std::string name;
  size_t totalBytes;
};

/// The GPUs that CUDA offers this process, in its order. Throws CudaUnavailable if there is none.
std::vector<CudaCard> cudaCards();
/// Picks one of those for the whole process. Throws std::logic_error once another has been opened.
void useCudaCard(uint32_t index);

/// The GPU that was picked, or else the first. The default budget is its free memory, less headroom for the desktop.
std::unique_ptr<Device> openCudaDevice();

}  // namespace tessera
