#pragma once

#include <atomic>
#include <stdexcept>

#include "host/thread_pool.h"

namespace tessera {

class BuildCancelled : public std::runtime_error {
 public:
  BuildCancelled() : std::runtime_error("The build was cancelled") {}
};

/// What a build shares with other threads.
struct BuildJob {
  explicit BuildJob(ThreadPool& threads) : pool(threads) {}

  ThreadPool& pool;
  std::atomic<bool> cancelled = false;
  std::atomic<uint64_t> primitivesDone = 0;

  void throwIfCancelled() const {
    if (cancelled) throw BuildCancelled();
  }
};

}  // namespace tessera
