#pragma once

#include <memory>
#include <optional>
#include <string>

#include "device/kernel_table.h"
#include "device/ledger.h"

namespace tessera {

struct DeviceInfo {
  bool cuda = false;
  std::string name;
  /// Why this is the CPU.
  std::string reason;
  bool hasWatchdog = false;
  /// How many paths in flight keep the device busy. More gain little.
  uint32_t preferredPaths = 0;
};

/// What the CUDA driver says of a kernel.
struct KernelResources {
  uint32_t registers;
  uint32_t localBytes;
  double occupancy;
};

struct KernelTime {
  uint64_t launches = 0;
  double ms = 0;
};

/// CUDA or the CPU. Kernels, copies and clears take effect in the order of the calls. Failures throw.
class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;
  virtual Ledger& ledger() = 0;

  /// For DeviceBuffer, which keeps the ledger.
  virtual void* allocate(size_t bytes) = 0;
  virtual void release(void* block, size_t bytes) noexcept = 0;

  /// The host's side of a copy is free to use again on return.
  virtual void upload(void* to, const void* from, size_t bytes) = 0;
  virtual void download(void* to, const void* from, size_t bytes) = 0;
  virtual void zero(void* block, size_t bytes) = 0;

  template <typename Kernel>
  void enqueue(const Kernel& kernel) {
    enqueue(kernelIdOf(kernel), &kernel);
  }

  /// Ends a launch: sleeps until the queued kernels are done, and returns how long they took, in ms.
  virtual double finish() = 0;

  /// The `Thread::count` that a kernel runs with.
  virtual uint32_t threadsOf(KernelId kernel) const = 0;
  virtual std::optional<KernelResources> resourcesOf(KernelId kernel) const = 0;

  const KernelTime& timeOf(KernelId kernel) const { return times_[indexOf(kernel)]; }
  void resetTimes() { times_ = {}; }

 protected:
  virtual void enqueue(KernelId kernel, const void* arguments) = 0;

  void addTime(KernelId kernel, double ms) {
    ++times_[indexOf(kernel)].launches;
    times_[indexOf(kernel)].ms += ms;
  }

 private:
  std::array<KernelTime, kKernelCount> times_{};
};

enum class DeviceChoice : uint8_t { kAuto, kCuda, kCpu };

/// With kAuto, a GPU that cannot be used gives the CPU and the reason. A budget of 0 picks one from free memory.
std::unique_ptr<Device> openDevice(DeviceChoice choice, size_t budgetBytes = 0);

}  // namespace tessera
