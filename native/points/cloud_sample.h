#pragma once

#include "host/host_memory.h"
#include "kernel/points/cloud_kernels.h"

namespace tessera {

/// What a few thousand of a cloud's points say of it. Strays, however far off, change none of it.
class CloudSample {
 public:
  /// `source` is in main memory.
  explicit CloudSample(const CloudSource& source);

  /// Nearly all the points lie in this.
  const Box& core() const { return core_; }
  const HilbertCurve& curve() const { return curve_; }
  float darkest() const { return darkest_; }
  float brightest() const { return brightest_; }

  /// The start of each of so many stretches of the curve with about as many points, and the last one's end.
  std::vector<KeyedPiece> borders(uint32_t stretches) const;

 private:
  std::vector<uint32_t> ids_;
  std::vector<Vec3> positions_;
  Box core_;
  HilbertCurve curve_{};
  float darkest_ = 0, brightest_ = 0;
};

}  // namespace tessera
