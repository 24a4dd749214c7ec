#pragma once

#include <algorithm>

namespace tessera {

/// Something to do again and again as tracing goes on: soon at first, and then ever more rarely.
class Interval {
 public:
  Interval(double firstMs, double longestMs) : firstMs_(firstMs), longestMs_(longestMs) { restart(); }

  void restart() { waitMs_ = leftMs_ = firstMs_; }
  void passed(double ms) { leftMs_ -= ms; }
  bool isDue() const { return leftMs_ <= 0; }
  /// It waits at least `leastMs`.
  void done(double leastMs = 0) {
    waitMs_ = std::min(2 * waitMs_, longestMs_);
    leftMs_ = std::max(waitMs_, leastMs);
  }

 private:
  double firstMs_, longestMs_;
  double waitMs_ = 0, leftMs_ = 0;
};

}  // namespace tessera
