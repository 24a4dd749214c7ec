#pragma once

#include "kernel/traversal/ray.h"

namespace tessera {

/// Starts empty.
struct Box {
  Vec3 low = splat(kLargestFloat);
  Vec3 high = splat(-kLargestFloat);

  void grow(Vec3 point) { grow({point, point}); }
  void grow(const Box& other) {
    low = lesser(low, other.low);
    high = greater(high, other.high);
  }

  Vec3 size() const { return high - low; }
  Vec3 centre() const { return (low + high) * 0.5F; }
  /// The largest distance from zero on each axis.
  Vec3 reach() const { return greater(absolute(low), absolute(high)); }

  float halfArea() const {
    const Vec3 extent = size();
    return extent.x * extent.y + extent.y * extent.z + extent.z * extent.x;
  }

  Box padded(float margin) const { return {low - splat(margin), high + splat(margin)}; }
};

}  // namespace tessera
