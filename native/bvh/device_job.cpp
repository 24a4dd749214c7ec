#include "bvh/device_job.h"

#include <utility>

namespace tessera {
namespace {

/// Leaves time for the tasks in hand, which are longer than a ray's steps.
constexpr double kBuildDeadlineShare = 0.75;
/// Across the bus they take longer, even with fewer threads.
constexpr double kSpilledDeadlineShare = 0.5;

}  // namespace

DeviceJob::DeviceJob(Device& device, ThreadPool& pool, uint32_t stages, size_t roomBytes)
    : device_(device),
      pool_(pool),
      roomBytes_(roomBytes),
      controlBlock_(
          device, MemoryUse::kAccelerationStructure, 1,
          device.ledger().spareBytes() >= sizeof(Control) + device.info().pageBytes ? Place::kDevice : Place::kHost),
      control_(controlBlock_.data()),
      uploader_(device, pool),
      stages_(stages) {}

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

void DeviceJob::run(double launchMs) {
  for (bool more = true; more;) more = step(launchMs);
}

void DeviceJob::addSort(SortRound round) {
  static_assert(KeyedPiece::kKeyBits % (2 * SortRound::kDigitBits) == 0);
  for (; round.shift < KeyedPiece::kKeyBits; round.shift += SortRound::kDigitBits) {
    addPass(CountDigitsKernel{{}, round});
    addPass(SumTilesKernel{{}, round.tileCounts, SortRound::kDigits, tilesOf(round.count), round.digitTotals});
    addPass(ScatterDigitsKernel{{}, round});
    std::swap(round.from, round.to);
  }
}

DeviceBuffer<std::byte> DeviceJob::allocate(size_t bytes, MemoryUse use, size_t keptBytes) {
  const size_t paged = roundUp(bytes, device_.info().pageBytes);
  const bool fits = paged + keptBytes <= roomBytes();
  DeviceBuffer<std::byte> block(device_, use, bytes, fits ? Place::kDevice : Place::kHost);
  bytes_ += fits ? paged : 0;
  crossesBus_ = crossesBus_ || (!fits && bytes > 0 && device_.info().cuda);
  return block;
}

void DeviceJob::release(DeviceBuffer<std::byte>& block) {
  if (block.place() == Place::kDevice) bytes_ -= roundUp(block.size(), device_.info().pageBytes);
  block = {};
}

TimedItems DeviceJob::nextItems(uint32_t mostRunsPerClaim) {
  const auto pass = static_cast<uint32_t>(passes_.size());
  if (pass == kMostPasses) throw std::logic_error("A stage of a build has too many passes");
  if (pass == 0) device_.zero(control_, sizeof(Control));
  return {&control_->clock, control_->cursors + pass, mostRunsPerClaim, pass,
          crossesBus_ ? kMostThreadsOverBus : kNone};
}

void DeviceJob::copySome() {
  const double startMs = device_.times().nowMs();
  uploader_.copySome();
  times_.copyMs += device_.times().nowMs() - startMs;
}

void DeviceJob::launch(double launchMs) {
  const double share = crossesBus_ ? kSpilledDeadlineShare : kBuildDeadlineShare;
  device_.enqueue(KernelCall(StartBuildKernel{&control_->clock, static_cast<uint64_t>(launchMs * share * 1e6)}));
  for (size_t pass = passesDone_; pass < passes_.size(); ++pass) device_.enqueue(passes_[pass]);
  const double ms = device_.finish({&report_, control_, sizeof(Control)});
  passesDone_ = std::min<size_t>(report_.clock.haltedStep, passes_.size());
  ++times_.launches;
  times_.longestLaunchMs = std::max(times_.longestLaunchMs, ms);
}

}  // namespace tessera
