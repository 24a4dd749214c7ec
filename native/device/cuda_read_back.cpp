#include "device/cuda_read_back.h"

#include <utility>

#include "device/cuda_check.h"

namespace tessera {
namespace {

/// A 1080p frame takes a fifth of a millisecond over PCIe 5, and waking from a blocking wait would take longer.
constexpr double kMostCopyPollingMs = 0.3;

}  // namespace

CudaReadBack::CudaReadBack(const CudaContext& context) : context_(context) {
  for (cudaEvent_t* event : {&ready_, &copied_})
    checkCuda(cudaEventCreateWithFlags(event, cudaEventDisableTiming | cudaEventBlockingSync), "create an event");
}

CudaReadBack::~CudaReadBack() {
  // After a fault these fail, and the process is about to end.
  cudaEventSynchronize(copied_);
  cudaFreeHost(pinned_);
  cudaEventDestroy(ready_);
  cudaEventDestroy(copied_);
}

std::byte* CudaReadBack::reserve(size_t bytes) {
  if (bytes <= bytes_) return static_cast<std::byte*>(pinned_);
  wait();
  checkCuda(cudaFreeHost(std::exchange(pinned_, nullptr)), "free pinned memory");
  bytes_ = 0;
  // A window that is being widened would otherwise pin anew for each frame.
  const size_t rounded = roundUp(bytes, context_.info.pageBytes);
  if (!succeeded(cudaMallocHost(&pinned_, rounded), "pin memory")) return nullptr;
  bytes_ = rounded;
  return static_cast<std::byte*>(pinned_);
}

void CudaReadBack::start(std::byte* to, const void* from, size_t bytes) {
  checkCuda(cudaEventRecord(ready_), "record an event");
  checkCuda(cudaStreamWaitEvent(context_.copyStream, ready_), "order a copy");
  checkCuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, context_.copyStream), "read a frame");
  checkCuda(cudaEventRecord(copied_, context_.copyStream), "record an event");
  source_ = {static_cast<const std::byte*>(from), bytes};
}

void CudaReadBack::holdBackDefaultStream() {
  if (!source_.empty()) checkCuda(cudaStreamWaitEvent(nullptr, copied_), "order a kernel");
}

bool CudaReadBack::reads(const void* block, size_t bytes) const {
  const auto first = reinterpret_cast<uintptr_t>(block);
  const auto source = reinterpret_cast<uintptr_t>(source_.data());
  return first < source + source_.size() && source < first + bytes;
}

void CudaReadBack::wait() {
  if (std::exchange(source_, {}).empty()) return;
  if (pollFor(kMostCopyPollingMs, [this] { return cudaEventQuery(copied_); })) return;
  checkCuda(cudaEventSynchronize(copied_), "read a frame");
}

}  // namespace tessera
