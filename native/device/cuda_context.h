#pragma once

#include <cuda_runtime_api.h>

#include "device/cuda_entries.h"
#include "device/device.h"

namespace tessera {

/// The process's one context, with the kernels loaded, and what that cost. It lasts as long as the process, so its cost
/// can be measured only once.
struct CudaContext {
  /// Throws CudaUnavailable.
  static const CudaContext& get();

  /// CUDA sends each new thread to the first card, so a thread must call this before it uses the context.
  void bindThread() const;
  std::optional<size_t> driverBytes() const;

  DeviceInfo info;
  uint32_t multiprocessorCount = 0;
  Multiprocessor multiprocessor{};
  /// The effect kernels are not loaded, and stand here as the build reported them.
  std::array<KernelNeeds, kKernelCount> kernels{};
  size_t contextBytes = 0, localMemoryBytes = 0;
  /// On the device, and its copy in pinned memory.
  StartLog* startLog = nullptr;
  StartLog* startLogCopy = nullptr;
  /// Pinned, for a Report.
  void* reportCopy = nullptr;
  /// They lie around each launch.
  cudaEvent_t launchStart = nullptr, launchEnd = nullptr;
  /// For read-backs. It does not wait for the default stream.
  cudaStream_t copyStream = nullptr;

 private:
  CudaContext();

  int card_;
  std::optional<size_t> usedBefore_;
};

size_t cudaFreeBytes();
KernelNeeds loadKernel(KernelId kernel);
KernelNeeds needsOf(const cudaFuncAttributes& attributes);

}  // namespace tessera
