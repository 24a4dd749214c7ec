#pragma once

#include <deque>

#include "device/kernel_table.h"

namespace tessera {

struct KernelTime {
  uint64_t launches = 0;
  double ms = 0;
};

struct KernelSpan {
  KernelId kernel;
  /// By `KernelTimes::nowMs`.
  double startMs;
  double ms;
};

/// When a device's kernels ran.
class KernelTimes {
 public:
  static constexpr size_t kMostSpans = 16384;

  /// The host's clock, from when the device was opened.
  double nowMs() const { return static_cast<double>(deviceClockNs() - openedNs_) * 1e-6; }

  void add(const KernelSpan& span) {
    ++totals_[indexOf(span.kernel)].launches;
    totals_[indexOf(span.kernel)].ms += span.ms;
    if (spans_.size() == kMostSpans) spans_.pop_front();
    spans_.push_back(span);
  }

  const KernelTime& of(KernelId kernel) const { return totals_[indexOf(kernel)]; }
  /// The last spans stay.
  void resetTotals() { totals_ = {}; }
  const std::deque<KernelSpan>& spans() const { return spans_; }

 private:
  uint64_t openedNs_ = deviceClockNs();
  std::array<KernelTime, kKernelCount> totals_{};
  std::deque<KernelSpan> spans_;
};

}  // namespace tessera
