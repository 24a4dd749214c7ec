// The order of a cloud's points. Unlike the Morton curve, this one has no jumps, so any run of it is compact.
#pragma once

#include "kernel/base/vec.h"
#include "kernel/build/morton.h"

namespace tessera {

/// A Hilbert curve through a cube (by the transform of Skilling 2004).
struct HilbertCurve {
  Vec3 corner;
  float perSide;

  HOST_DEVICE uint64_t keyOf(Vec3 point) const {
    const Vec3 place = (point - corner) * perSide;
    uint32_t x = cellOf(place.x);
    uint32_t y = cellOf(place.y);
    uint32_t z = cellOf(place.z);
    UNROLL
    for (uint32_t bit = kCellBits - 1; bit > 0; --bit) {
      const uint32_t under = (1U << bit) - 1;
      // An axis with this bit mirrors the lower bits of x, and one without swaps its own with them.
      const auto turn = [&](uint32_t& axis) {
        const uint32_t mirrored = (0U - (axis >> bit & 1U)) & under;
        const uint32_t swapped = (x ^ axis) & (under ^ mirrored);
        axis ^= swapped;
        x ^= mirrored | swapped;
      };
      turn(x);
      turn(y);
      turn(z);
    }
    y ^= x;
    z ^= y;
    uint32_t parities = z >> 1;
    UNROLL
    for (uint32_t shift = 1; shift < kCellBits; shift *= 2) parities ^= parities >> shift;
    return interleaved(x ^ parities, y ^ parities, z ^ parities);
  }
};

}  // namespace tessera
