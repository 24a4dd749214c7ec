#pragma once

#include <functional>
#include <utility>

#include "bvh/uploader.h"
#include "host/address_sanitizer.h"

namespace tessera {

/// So many keep the bus busy.
constexpr uint32_t kMostThreadsOverBus = 16384;

/// Long work on a tree, in steps that each return soon. Other work may use the device between them, and destroying
/// the job cancels it. Its memory is in the ledger, so any step may throw OutOfMemory, which ends it.
class DeviceJob {
 public:
  DeviceJob(const DeviceJob&) = delete;
  DeviceJob& operator=(const DeviceJob&) = delete;
  virtual ~DeviceJob() = default;

  /// Copies a few megabytes, or runs one launch, or plans the next. Returns false once there is no more to do.
  bool step(double launchMs);
  /// All the steps that are left.
  void run(double launchMs);

  /// What it holds of the device's memory, with a page for the tables of what it maps.
  size_t bytes() const { return bytes_ + device_.info().pageBytes; }
  /// From 0 to 1.
  double progress() const { return static_cast<double>(stagesDone_) / static_cast<double>(std::max(stages_, 1U)); }

  struct Times {
    uint32_t launches = 0;
    double longestLaunchMs = 0;
    /// By the host's clock.
    double copyMs = 0;
  };
  const Times& times() const { return times_; }

 protected:
  /// What the kernels of a stage tell the host. It starts as zero.
  struct Findings {
    uint32_t count;
    uint32_t childCounts[kMaxTreeLevels];
    RefitAreas areas;
  };

  /// What would pass `roomBytes` of the device's memory goes to the host.
  DeviceJob(Device& device, ThreadPool& pool, uint32_t stages, size_t roomBytes);

  /// A stage is some copies, and then some passes, and then a call on the host that may set up the next stage.
  void addCopy(void* to, std::span<const std::byte> from) { uploader_.add(to, from.data(), from.size(), false); }
  void addUpload(void* to, const void* fromMainMemory, size_t bytes) { uploader_.add(to, fromMainMemory, bytes, true); }
  template <typename Kernel>
  void addPass(Kernel kernel, uint32_t mostRunsPerClaim = 1) {
    kernel.items = nextItems(mostRunsPerClaim);
    passes_.emplace_back(kernel);
  }
  /// The keys end where they started.
  void addSort(SortRound round);
  void then(std::function<void()> next) { next_ = std::move(next); }
  void addStages(uint32_t more) { stages_ += more; }

  size_t roomBytes() const { return roomBytes_ - bytes_; }
  /// On the device if that leaves `keptBytes` of the room.
  DeviceBuffer<std::byte> allocate(size_t bytes, MemoryUse use = MemoryUse::kAccelerationStructure,
                                   size_t keptBytes = 0);
  /// One block for several arrays, since each allocation takes the driver a while.
  template <typename... Items>
  DeviceBuffer<std::byte> allocateFor(std::pair<Items**, size_t>... arrays) {
    const auto room = [](size_t bytes) { return roundUp(bytes, size_t{256}); };
    DeviceBuffer<std::byte> block = allocate((room(arrays.second * sizeof(Items)) + ...));
    std::byte* next = block.data();
    const auto take = [&](size_t bytes) {
      forbidAccess(next + bytes, room(bytes) - bytes);
      return std::exchange(next, next + room(bytes));
    };
    ((*arrays.first = reinterpret_cast<Items*>(take(arrays.second * sizeof(Items)))), ...);
    return block;
  }
  template <typename Item>
  static std::pair<Item**, size_t> arrayOf(Item*& pointer, size_t count) {
    return {&pointer, count};
  }
  void release(DeviceBuffer<std::byte>& block);

  Findings* findingsOnDevice() const { return &control_->findings; }
  const Findings& findings() const { return report_.findings; }

  Device& device_;
  ThreadPool& pool_;
  /// Its kernels read or write the host's memory.
  bool crossesBus_ = false;

 private:
  static constexpr size_t kMostPasses = 48;

  struct Control {
    LaunchClock clock;
    Findings findings;
    uint32_t cursors[kMostPasses];
  };

  TimedItems nextItems(uint32_t mostRunsPerClaim);
  void copySome();
  void launch(double launchMs);

  size_t bytes_ = 0, roomBytes_;
  DeviceBuffer<Control> controlBlock_;
  Control* control_;
  Control report_{};
  Uploader uploader_;
  std::vector<KernelCall> passes_;
  size_t passesDone_ = 0;
  std::function<void()> next_;
  uint32_t stages_, stagesDone_ = 0;
  Times times_;
};

}  // namespace tessera
