#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>

namespace tessera {

struct LaunchRecord {
  /// By the device's KernelTimes.
  double startMs;
  double ms, budgetMs;
  uint32_t parkedRays;
  /// Its tile: the work items that it started.
  uint64_t firstItem, endItem;
};

/// Since the film was last cleared.
struct LaunchTotals {
  uint64_t count = 0;
  uint64_t parkedRays = 0;
  /// By the host's clock, waits included.
  double seconds = 0;
  double budgetMs = 0;
  double longestMs = 0;
};

struct LaunchLog {
  static constexpr size_t kMostRecent = 256;

  LaunchTotals totals;
  /// These outlast a clearing of the film.
  std::deque<LaunchRecord> recent;

  void add(const LaunchRecord& launch, double endMs) {
    ++totals.count;
    totals.parkedRays += launch.parkedRays;
    totals.seconds += (endMs - launch.startMs) / 1000;
    totals.budgetMs = launch.budgetMs;
    totals.longestMs = std::max(totals.longestMs, launch.ms);
    if (recent.size() == kMostRecent) recent.pop_front();
    recent.push_back(launch);
  }
};

}  // namespace tessera
