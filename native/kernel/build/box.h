#pragma once

#include "kernel/traversal/ray.h"

namespace tessera {

/// Starts empty.
struct Box {
  Vec3 low = splat(kLargestFloat);
  Vec3 high = splat(-kLargestFloat);

  HOST_DEVICE void grow(Vec3 point) { grow(Box{point, point}); }
  HOST_DEVICE void grow(const Box& other) {
    low = lesser(low, other.low);
    high = greater(high, other.high);
  }

  HOST_DEVICE Vec3 size() const { return high - low; }
  HOST_DEVICE Vec3 centre() const { return (low + high) * 0.5F; }
  /// The largest distance from zero on each axis.
  HOST_DEVICE Vec3 reach() const { return greater(absolute(low), absolute(high)); }

  HOST_DEVICE float halfArea() const {
    const Vec3 extent = size();
    return extent.x * extent.y + extent.y * extent.z + extent.z * extent.x;
  }

  HOST_DEVICE Box padded(float margin) const { return {low - splat(margin), high + splat(margin)}; }

  /// Its part in `outer`, or else the nearest point or face of that.
  HOST_DEVICE Box within(const Box& outer) const {
    const Vec3 top = clamp(high, outer.low, outer.high);
    return {clamp(low, outer.low, top), top};
  }
};

}  // namespace tessera
