#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "os/os.h"

namespace tessera {

/// Runs loops on several threads, which sleep between them. One outside thread at a time may use it.
class ThreadPool {
 public:
  /// `threads` counts the caller, who works too.
  explicit ThreadPool(uint32_t threads = os::usableCores());
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  uint32_t threads() const { return static_cast<uint32_t>(workers_.size()) + 1; }

  /// Calls `task` with each of [0, count), and rethrows a task's exception. Inside a task, it runs on that thread.
  void forEach(size_t count, const std::function<void(size_t)>& task);

  /// The same for many small items, handed out `grain` at a time.
  template <typename Visit>
  void forEach(size_t count, size_t grain, Visit visit) {
    forEach((count + grain - 1) / grain, [&](size_t run) {
      for (size_t item = run * grain; item < std::min(count, (run + 1) * grain); ++item) visit(item);
    });
  }

 private:
  void runTasks(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable workArrived_, workDone_;
  const std::function<void(size_t)>* task_ = nullptr;
  /// Written under the mutex, and read without it by threads that are about to sleep.
  std::atomic<size_t> count_ = 0, next_ = 0, running_ = 0;
  std::exception_ptr failure_;
  std::atomic<bool> closing_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace tessera
