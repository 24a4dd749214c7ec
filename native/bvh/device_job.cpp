#include "bvh/device_job.h"

#include <utility>

namespace tessera {
namespace {

/// Leaves time for the tasks in hand, which are longer than a ray's steps.
constexpr double kBuildDeadlineShare = 0.75;

}  // namespace

DeviceJob::DeviceJob(Device& device, ThreadPool& pool, const HostMesh& mesh, uint32_t stages)
    : device_(device), pool_(pool), uploader_(device, pool), stages_(stages) {
  const auto& [view, vertices, triangles] = mesh;
  Vec3* positions = nullptr;
  Corners* corners = nullptr;
  uint16_t* slots = nullptr;
  const size_t slotCount = view.materialSlots != nullptr ? triangles : 0;
  meshBlock_ = allocateFor(arrayOf(control_, 1), arrayOf(positions, vertices), arrayOf(corners, triangles),
                           arrayOf(slots, slotCount));
  mesh_ = {positions, corners, slotCount > 0 ? slots : nullptr, triangles};
  uploader_.add(positions, view.positions, vertices * sizeof(Vec3), true);
  uploader_.add(corners, view.triangles, triangles * sizeof(Corners), true);
  uploader_.add(slots, view.materialSlots, slotCount * sizeof(uint16_t), true);
}

bool DeviceJob::step(double launchMs) {
  if (!uploader_.done()) {
    copySome();
  } else if (passesDone_ < passes_.size()) {
    launch(launchMs);
  } else if (next_) {
    passes_.clear();
    passesDone_ = 0;
    stagesDone_ = std::min(stagesDone_ + 1, stages_);
    std::exchange(next_, nullptr)();
  }
  return next_ != nullptr;
}

TreeOnDevice DeviceJob::finish(double launchMs) {
  for (bool more = true; more;) more = step(launchMs);
  return std::move(tree_);
}

DeviceBuffer<std::byte> DeviceJob::allocate(size_t bytes) {
  DeviceBuffer<std::byte> block(device_, MemoryUse::kAccelerationStructure, bytes);
  bytes_ += roundUp(bytes, device_.info().pageBytes);
  return block;
}

void DeviceJob::release(DeviceBuffer<std::byte>& block) {
  bytes_ -= roundUp(block.size(), device_.info().pageBytes);
  block = {};
}

TimedItems DeviceJob::nextItems(uint32_t mostRunsPerClaim) {
  const auto pass = static_cast<uint32_t>(passes_.size());
  if (pass == kMostPasses) throw std::logic_error("A stage of a build has too many passes");
  if (pass == 0) device_.zero(control_, sizeof(Control));
  return {&control_->clock, control_->cursors + pass, mostRunsPerClaim, pass};
}

void DeviceJob::copySome() {
  const double startMs = device_.times().nowMs();
  uploader_.copySome();
  times_.copyMs += device_.times().nowMs() - startMs;
}

void DeviceJob::launch(double launchMs) {
  device_.enqueue(
      KernelCall(StartBuildKernel{&control_->clock, static_cast<uint64_t>(launchMs * kBuildDeadlineShare * 1e6)}));
  for (size_t pass = passesDone_; pass < passes_.size(); ++pass) device_.enqueue(passes_[pass]);
  const double ms = device_.finish({&report_, control_, sizeof(Control)});
  passesDone_ = std::min<size_t>(report_.clock.haltedStep, passes_.size());
  ++times_.launches;
  times_.longestLaunchMs = std::max(times_.longestLaunchMs, ms);
}

}  // namespace tessera
