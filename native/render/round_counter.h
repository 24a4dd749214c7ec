#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace tessera {

/// Says how many rounds to queue, so that it is the deadline or the work that ends a launch. Too few cost only an
/// early wait, and too many some microseconds each. It is told the times, so it is tested without a device.
class RoundCounter {
 public:
  static constexpr uint32_t kMostRounds = 380;

  /// To finish `items` more, and all that are in flight, with paths of at most `longestPath` rounds.
  uint32_t roundsFor(double allowedMs, uint64_t items, uint32_t poolPaths, uint32_t longestPath) const {
    const double forWork = std::ceil(1.1 * static_cast<double>(items) * roundsPerPath_ / poolPaths) +
                           std::min(longestPath, kMostDrainingRounds);
    // The last rounds of the work are nearly empty, and so much quicker than those measured.
    const double forTime = 1.2 * allowedMs / msPerRound_ + (forWork <= 2 * kMostDrainingRounds ? forWork : 2);
    return static_cast<uint32_t>(std::min({forWork, forTime, 2 + kMostRoundsPerMs * allowedMs, double{kMostRounds}}));
  }

  /// `allowedMs`, if a short launch with `items` to start is very likely to last until its deadline. Otherwise 0.
  double expectedMs(double allowedMs, uint64_t items) const {
    return allowedMs <= kShortLaunchMs && items / 2 > itemsToDeadline_ ? allowedMs : 0;
  }

  void ended(bool atDeadline, uint64_t startedItems) { itemsToDeadline_ = atDeadline ? startedItems : UINT64_MAX; }
  /// A launch opened `rounds` in `ms`, and left paths in flight.
  void timed(uint64_t rounds, double ms) {
    msPerRound_ = std::max(ms / static_cast<double>(std::max<uint64_t>(rounds, 1)), 1e-3);
  }
  /// So far, `items` have lasted `pathRounds` in all.
  void counted(uint64_t items, uint64_t pathRounds) {
    if (items > 0) roundsPerPath_ = static_cast<double>(pathRounds) / static_cast<double>(items);
  }
  /// The next rounds may be much slower.
  void forgetTimes() {
    msPerRound_ = std::max(msPerRound_, kFirstMsPerRound);
    itemsToDeadline_ = UINT64_MAX;
  }

 private:
  static constexpr double kFirstMsPerRound = 0.5;
  static constexpr double kShortLaunchMs = 20;
  static constexpr uint32_t kMostDrainingRounds = 24;
  /// If the scene turns slow, the idle rounds after the deadline then take about a fifth of the budget on a GPU.
  static constexpr double kMostRoundsPerMs = 12;

  double msPerRound_ = kFirstMsPerRound;
  double roundsPerPath_ = 3;
  uint64_t itemsToDeadline_ = UINT64_MAX;
};

}  // namespace tessera
