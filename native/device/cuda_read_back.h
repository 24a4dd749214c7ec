#pragma once

#include "device/cuda_context.h"

namespace tessera {

/// Copies from the device into pinned memory on a stream of its own, while later kernels run.
class CudaReadBack {
 public:
  explicit CudaReadBack(const CudaContext& context);
  ~CudaReadBack();
  CudaReadBack(const CudaReadBack&) = delete;
  CudaReadBack& operator=(const CudaReadBack&) = delete;

  /// Null if so much cannot be pinned. What it held is lost if it grows.
  std::byte* reserve(size_t bytes);
  size_t pinnedBytes() const { return bytes_; }

  /// Follows the work that the default stream holds now.
  void start(std::byte* to, const void* from, size_t bytes);
  /// Makes the default stream's next work follow the copies.
  void holdBackDefaultStream();
  /// Whether the last copy may still be reading any of these bytes.
  bool reads(const void* block, size_t bytes) const;
  void wait();

 private:
  const CudaContext& context_;
  cudaEvent_t ready_ = nullptr, copied_ = nullptr;
  void* pinned_ = nullptr;
  size_t bytes_ = 0;
  /// Empty once it has been waited for.
  std::span<const std::byte> source_;
};

}  // namespace tessera
