#include "host/thread_pool.h"

#include <xmmintrin.h>

#include <chrono>
#include <utility>

namespace tessera {
namespace {
thread_local bool insideTask = false;

/// Waking a thread can take as long as a small kernel does, so it stays awake for the moment between two.
template <typename IsReady>
void waitUntil(std::condition_variable& signal, std::unique_lock<std::mutex>& lock, IsReady isReady) {
  const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
  lock.unlock();
  while (!isReady() && std::chrono::steady_clock::now() < bedtime) _mm_pause();
  lock.lock();
  signal.wait(lock, isReady);
}

}  // namespace

ThreadPool::ThreadPool(uint32_t threads) {
  for (uint32_t worker = 1; worker < threads; ++worker) {
    workers_.emplace_back([this] {
      std::unique_lock lock(mutex_);
      while (!closing_) {
        runTasks(lock);
        waitUntil(workArrived_, lock, [this] { return closing_ || next_ < count_; });
      }
    });
  }
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  workArrived_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::forEach(size_t count, const std::function<void(size_t)>& task) {
  if (count <= 1 || insideTask) {
    for (size_t index = 0; index < count; ++index) task(index);
    return;
  }
  std::unique_lock lock(mutex_);
  task_ = &task;
  count_ = count;
  next_ = 0;
  workArrived_.notify_all();
  runTasks(lock);
  waitUntil(workDone_, lock, [this] { return running_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::runTasks(std::unique_lock<std::mutex>& lock) {
  while (next_ < count_) {
    const size_t index = next_++;
    ++running_;
    lock.unlock();
    std::exception_ptr failure;
    insideTask = true;
    try {
      (*task_)(index);
    } catch (...) {
      failure = std::current_exception();
    }
    insideTask = false;
    lock.lock();
    if (failure) {
      failure_ = failure;
      next_ = count_.load();
    }
    if (--running_ == 0) workDone_.notify_all();
  }
}

}  // namespace tessera
