#pragma once

#include <algorithm>
#include <cstdint>

namespace tessera {

/// Sizes each tile from how long the last ones took, so that it fits a launch. A tile is a run of work items, and an
/// item is one sample of one pixel. It is told the times, so it is tested without a device.
class TileSizer {
 public:
  /// Tiles aim under the budget, so that few of them meet the deadline.
  static constexpr double kAim = 0.85;
  /// One cheap tile, such as a strip of sky, says little about the next.
  static constexpr double kMostGrowth = 4;

  /// Tiles under `fewestItems` would leave the device idle. Parking bounds the launches of those that take too long.
  explicit TileSizer(uint64_t fewestItems) : fewestItems_(fewestItems) {}

  uint64_t itemsFor(double budgetMs) const {
    return std::max(fewestItems_, static_cast<uint64_t>(std::min(itemsPerMs_ * budgetMs * kAim, 1e12)));
  }

  /// A tile that has taken this long was sized for a faster view, and should start no more items.
  static bool overrun(double ms, double budgetMs) { return ms > 1.5 * budgetMs; }

  /// A tile of `items` was finished in `ms`, where `itemsFor` had offered `offeredItems`.
  void measured(uint64_t items, uint64_t offeredItems, double ms, double budgetMs) {
    // A short tile, at the end of a render, is mostly overhead.
    if (items < offeredItems && ms < budgetMs * kAim) return;
    itemsPerMs_ = static_cast<double>(items) / std::max(ms, budgetMs * kAim / kMostGrowth);
  }

 private:
  uint64_t fewestItems_;
  double itemsPerMs_ = 0;
};

}  // namespace tessera
