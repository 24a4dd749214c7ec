// How threads work together. A CPU thread is a warp of one lane.
#pragma once

#include <atomic>
#include <chrono>

#include "kernel/base/platform.h"

namespace tessera {

/// One thread's place among all those that run a kernel.
struct Thread {
  uint32_t index;
  uint32_t count;
};

#ifdef __CUDA_ARCH__

constexpr uint32_t kWarpLanes = 32;
constexpr uint32_t kAllLanes = 0xFFFFFFFFU;
/// Neighbouring items go to neighbouring lanes, so that loads coalesce.
constexpr uint32_t kItemsPerRun = 1;

HOST_DEVICE uint32_t laneIndex() { return threadIdx.x % kWarpLanes; }
HOST_DEVICE uint32_t activeLanes() { return __activemask(); }
HOST_DEVICE void rejoin(uint32_t lanes) { __syncwarp(lanes); }
HOST_DEVICE uint32_t lanesWhere(bool condition) { return __ballot_sync(kAllLanes, condition); }
HOST_DEVICE uint32_t fromFirstLane(uint32_t value) { return __shfl_sync(kAllLanes, value, 0); }
HOST_DEVICE uint32_t fetchAdd(uint32_t* counter, uint32_t amount) { return atomicAdd(counter, amount); }
HOST_DEVICE void atomicSum(uint64_t* sum, uint64_t amount) {
  atomicAdd(reinterpret_cast<unsigned long long*>(sum), amount);
}
HOST_DEVICE uint32_t loadShared(uint32_t* word) { return *static_cast<volatile uint32_t*>(word); }
HOST_DEVICE void storeShared(uint32_t* word, uint32_t value) { *static_cast<volatile uint32_t*>(word) = value; }
HOST_DEVICE uint64_t deviceClockNs() {
  uint64_t now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

#else

constexpr uint32_t kWarpLanes = 1;
/// Neighbouring items stay on one core, so that cores share few cache lines.
constexpr uint32_t kItemsPerRun = 128;

inline uint32_t laneIndex() { return 0; }
inline uint32_t activeLanes() { return 1; }
inline void rejoin(uint32_t /*lanes*/) {}
inline uint32_t lanesWhere(bool condition) { return condition ? 1 : 0; }
inline uint32_t fromFirstLane(uint32_t value) { return value; }
// NOLINTBEGIN(readability-non-const-parameter): it does not see the writes through atomic_ref.
inline uint32_t fetchAdd(uint32_t* counter, uint32_t amount) {
  return std::atomic_ref<uint32_t>(*counter).fetch_add(amount, std::memory_order_relaxed);
}
inline void atomicSum(uint64_t* sum, uint64_t amount) {
  std::atomic_ref<uint64_t>(*sum).fetch_add(amount, std::memory_order_relaxed);
}
inline uint32_t loadShared(uint32_t* word) { return std::atomic_ref<uint32_t>(*word).load(std::memory_order_relaxed); }
inline void storeShared(uint32_t* word, uint32_t value) {
  std::atomic_ref<uint32_t>(*word).store(value, std::memory_order_relaxed);
}
// NOLINTEND(readability-non-const-parameter)
inline uint64_t deviceClockNs() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

#endif

/// Calls `visit` with this thread's share of the items [0, count).
template <typename Visit>
HOST_DEVICE void forEachItem(Thread thread, uint32_t count, Visit visit) {
  for (uint32_t first = thread.index * kItemsPerRun; first < count; first += thread.count * kItemsPerRun) {
    for (uint32_t offset = 0; offset < kItemsPerRun && first + offset < count; ++offset) visit(first + offset);
  }
}

/// Appends to a queue that all threads share. The GPU merges a warp's reservations into one atomic; a CPU thread
/// gathers a run first, or the cores would fight over the counter. Call `flush` at the end.
template <typename Queue>
class QueueWriter {
 public:
  using Item = typename Queue::Item;

  HOST_DEVICE QueueWriter(const Queue& queue, uint32_t* count) : queue_(queue), count_(count) {}

#ifdef __CUDA_ARCH__
  HOST_DEVICE void append(const Item& item) { queue_.store(fetchAdd(count_, 1), item); }
  HOST_DEVICE void flush() {}
#else
  void append(const Item& item) {
    run_[gathered_++] = item;
    if (gathered_ == kItemsPerRun) flush();
  }
  void flush() {
    const uint32_t first = fetchAdd(count_, gathered_);
    for (uint32_t i = 0; i < gathered_; ++i) queue_.store(first + i, run_[i]);
    gathered_ = 0;
  }
#endif

 private:
  const Queue& queue_;
  uint32_t* count_;
#ifndef __CUDA_ARCH__
  Item run_[kItemsPerRun];
  uint32_t gathered_ = 0;
#endif
};

}  // namespace tessera
