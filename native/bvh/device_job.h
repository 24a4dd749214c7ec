#pragma once

#include <functional>

#include "bvh/uploader.h"

namespace tessera {

/// A mesh in main memory.
struct HostMesh {
  MeshView view;
  uint32_t vertices, triangles;
};

/// A mesh's nodes and triangles, in device memory.
struct TreeOnDevice {
  DeviceBuffer<std::byte> nodes, triangles;
  Box bounds;
  /// The summed area of its nodes, over what it was before any refitting.
  double growth = 1;
};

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
  TreeOnDevice finish(double launchMs);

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

  /// It starts by copying the mesh, whose arrays must outlive it.
  DeviceJob(Device& device, ThreadPool& pool, const HostMesh& mesh, uint32_t stages);

  /// A stage is some copies, and then some passes, and then a call on the host that may set up the next stage.
  void addCopy(void* to, std::span<const std::byte> from) { uploader_.add(to, from.data(), from.size(), false); }
  template <typename Kernel>
  void addPass(Kernel kernel, uint32_t mostRunsPerClaim = 1) {
    kernel.items = nextItems(mostRunsPerClaim);
    passes_.emplace_back(kernel);
  }
  void then(std::function<void()> next) { next_ = std::move(next); }

  DeviceBuffer<std::byte> allocate(size_t bytes);
  /// One block for several arrays, since each allocation takes the driver a while.
  template <typename... Items>
  DeviceBuffer<std::byte> allocateFor(std::pair<Items**, size_t>... arrays) {
    const auto room = [](size_t bytes) { return roundUp(bytes, size_t{256}); };
    DeviceBuffer<std::byte> block = allocate((room(arrays.second * sizeof(Items)) + ...));
    std::byte* next = block.data();
    ((*arrays.first = reinterpret_cast<Items*>(next), next += room(arrays.second * sizeof(Items))), ...);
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
  MeshSource mesh_{};
  TreeOnDevice tree_;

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

  size_t bytes_ = 0;
  DeviceBuffer<std::byte> meshBlock_;
  Control* control_ = nullptr;
  Control report_{};
  Uploader uploader_;
  std::vector<KernelCall> passes_;
  size_t passesDone_ = 0;
  std::function<void()> next_;
  uint32_t stages_, stagesDone_ = 0;
  Times times_;
};

}  // namespace tessera
