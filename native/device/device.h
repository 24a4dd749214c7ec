#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device/fault_injector.h"
#include "device/kernel_shapes.h"
#include "device/kernel_times.h"
#include "device/ledger.h"
#include "device/occupancy.h"

namespace tessera {

struct DeviceInfo {
  bool cuda = false;
  std::string name;
  /// Why this is the CPU.
  std::string reason;
  /// Such as sm_90.
  std::string arch;
  bool hasWatchdog = false;
  /// How many paths in flight keep the device busy. More gain little.
  uint32_t preferredPaths = 0;
  size_t totalBytes = 0, defaultBudgetBytes = 0;
  /// The driver gives a block of over half a page whole pages of its own.
  size_t pageBytes = 1;
  /// The page tables for mapped host memory lie on the device, and take this share of its size.
  double mappingShare = 0;
};

/// What a kernel takes on a GPU, and how it is launched there.
struct KernelResources {
  KernelNeeds needs;
  uint32_t gridBlocks, blockThreads;
  Occupancy occupancy;
  /// Null for the precompiled kernel.
  const KernelVariant* variant = nullptr;
};

/// Threads a block, by kernel. 0 is the kernel's own choice.
using BlockSizes = std::array<uint32_t, kKernelCount>;

/// A kernel with its arguments.
struct KernelCall {
  template <typename Kernel>
  explicit KernelCall(const Kernel& call) : kernel(kernelIdOf(call)), arguments(std::make_shared<Kernel>(call)) {}

  KernelId kernel;
  std::shared_ptr<void> arguments;
};

/// Calls that are queued again and again, made ready so that each time costs the host little.
struct KernelSequence {
  std::vector<KernelCall> calls;
  /// The device's own form of them, if it has one.
  std::shared_ptr<void> compiled;
};

/// A few bytes that come to the host at the end of a launch, which spares it a second wait.
struct Report {
  static constexpr size_t kMostBytes = 2048;
  void* to = nullptr;
  const void* from = nullptr;
  size_t bytes = 0;
};

/// CUDA or the CPU. Kernels, copies and clears take effect in the order of the calls. Failures throw.
class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;
  Ledger& ledger() { return ledger_; }
  KernelTimes& times() { return times_; }
  FaultInjector& faults() { return faults_; }

  /// For DeviceBuffer, which has charged the ledger. Throws OutOfDeviceMemory, or OutOfMemory for the host's.
  void* allocate(Place place, size_t bytes);
  void release(Place place, void* block, size_t bytes) noexcept;
  /// The most that the ledger could come to now, whatever the budget: other programs hold the rest.
  size_t reachableBytes() const;
  /// Rises whenever an address or a kernel's shape may have changed, which puts a KernelSequence out of date.
  uint64_t epoch() const { return epoch_; }

  /// Between any two memories. Either side is free to use again on return.
  void copy(void* to, const void* from, size_t bytes);
  virtual void zero(void* block, size_t bytes) = 0;

  /// Host memory for `startReadBack`, good until the next call. Throws OutOfMemory.
  virtual std::byte* readBackRoom(size_t bytes);
  /// Copies what the queued kernels leave at `from` into that room. Later kernels need not wait for it, except those
  /// with the role "film": no other may write there.
  virtual void startReadBack(std::byte* to, const void* from, size_t bytes) { copy(to, from, bytes); }
  virtual void finishReadBack() {}

  /// Must come before any of TESSERA_EFFECT_KERNELS is queued. If it returns true, it has taken memory, perhaps past
  /// the budget: the caller must free the difference.
  virtual bool loadEffectKernels() { return false; }

  /// A launch has at most kMostKernelsPerLaunch.
  virtual void enqueue(const KernelCall& call) = 0;
  virtual KernelSequence compile(std::vector<KernelCall> calls) { return {std::move(calls), nullptr}; }
  virtual void enqueueAll(const KernelSequence& sequence);

  /// Ends a launch: sleeps until the queued kernels are done, and returns how long they took, in ms.
  /// With `expectedMs` it may sleep that long in any case.
  double finish(const Report& report = {}, double expectedMs = 0);
  /// The next `finish` does this first, while a GPU works. It must not throw, and of the device it may use only
  /// `finishReadBack`.
  void doMeanwhile(std::function<void()> work) { meanwhile_ = std::move(work); }

  /// The most that `Thread::count` can be, at any block size and in any variant.
  virtual uint32_t mostThreadsOf(KernelId kernel) const = 0;
  /// How many rays a traversal kernel can have in hand.
  uint32_t mostLanesOf(KernelId kernel) const { return mostThreadsOf(kernel) * (info().cuda ? 1 : kLanesPerCpuThread); }
  /// The CPU has no blocks and no driver, so the rest mean nothing there.
  virtual std::optional<KernelResources> resourcesOf(KernelId /*kernel*/) const { return std::nullopt; }
  /// Throws std::invalid_argument for sizes that `setBlockSizes` cannot take.
  virtual void checkBlockSizes(const BlockSizes& /*sizes*/) const {}
  /// Only while no ray is parked, since each is kept for the thread that had it.
  void setBlockSizes(const BlockSizes& sizes);
  const BlockSizes& blockSizes() const { return blockSizes_; }
  /// `image` is what NVRTC made of compile/variant.cu. Throws std::invalid_argument for one that cannot be used, or
  /// OutOfMemory.
  virtual KernelVariant loadVariant(KernelId kernel, Features features, std::span<const uint8_t> image);
  /// It holds from the first `adoptShapes` that allows it. A size from `setBlockSizes` outranks this one. Throws
  /// std::invalid_argument for a block that does not fit.
  virtual void wishShape(KernelId /*kernel*/, const KernelShape& /*shape*/) {}
  /// As `KernelShapes::adopt`.
  void adoptShapes(Features features, KernelId resuming) { epoch_ += shapes_.adopt(features, resuming) ? 1 : 0; }
  /// By the driver's own count: how much more is in use than before this process.
  virtual std::optional<size_t> driverBytes() const { return std::nullopt; }

 protected:
  /// Null if there is no such block.
  virtual void* tryAllocate(Place place, size_t bytes) = 0;
  virtual void free(Place place, void* block, size_t bytes) noexcept = 0;
  virtual size_t freeBytes() const = 0;
  virtual void transfer(void* to, const void* from, size_t bytes) = 0;
  virtual double wait(const Report& report, double expectedMs) = 0;

  Ledger ledger_;
  KernelTimes times_;
  KernelShapes shapes_;

 private:
  HostVector<std::byte> readBackRoom_;
  std::function<void()> meanwhile_;
  uint64_t epoch_ = 0;
  BlockSizes blockSizes_{};
  FaultInjector faults_;
};

enum class DeviceChoice : uint8_t { kAuto, kCuda, kCpu };

/// With kAuto, a GPU that cannot be used gives the CPU and the reason. A budget of 0 picks one from free memory.
std::unique_ptr<Device> openDevice(DeviceChoice choice, size_t budgetBytes = 0);

}  // namespace tessera
