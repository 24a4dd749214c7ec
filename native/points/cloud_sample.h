#pragma once

#include <vector>

#include "kernel/points/cloud_kernels.h"

namespace tessera {

/// What a few thousand of a cloud's points say of it.
class CloudSample {
 public:
  /// `source` is in main memory.
  explicit CloudSample(const CloudSource& source);

  /// Nearly all the points lie in this, and no far stray.
  const Box& core() const { return core_; }
  const HilbertCurve& curve() const { return curve_; }
  float darkest() const { return darkest_; }
  float brightest() const { return brightest_; }

  /// The first key of each of so many stretches of the curve with about as many points, and kEndOfCurve.
  std::vector<uint64_t> borders(uint32_t stretches) const;

 private:
  std::vector<Vec3> positions_;
  Box core_;
  HilbertCurve curve_{};
  float darkest_ = 0, brightest_ = 0;
};

}  // namespace tessera
