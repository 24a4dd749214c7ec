// The order of a cloud's points. Unlike the Morton curve, this one has no jumps, so any run of it is compact.
#pragma once

#include "kernel/base/vec.h"
#include "kernel/build/morton.h"

namespace tessera {

constexpr uint64_t kEndOfCurve = uint64_t{1} << 3 * kCellBits;

/// An axis without what lies between its spans, so that far strays and far parts of a scan cost the curve no detail.
struct CurveAxis {
  static constexpr uint32_t kSpans = 4;
  struct Span {
    float low, high;
  };
  /// They do not overlap. Unused ones are empty.
  Span spans[kSpans];

  HOST_DEVICE float placeOf(float coordinate) const {
    float place = 0;
    UNROLL
    for (const Span& span : spans) place += clamp(coordinate, span.low, span.high) - span.low;
    return place;
  }
};

/// A Hilbert curve through a cube (by the transform of Skilling 2004).
struct HilbertCurve {
  CurveAxis axes[3];
  float perSide;

  HOST_DEVICE uint64_t keyOf(Vec3 point) const {
    uint32_t x = cellOf(axes[0].placeOf(point.x) * perSide);
    uint32_t y = cellOf(axes[1].placeOf(point.y) * perSide);
    uint32_t z = cellOf(axes[2].placeOf(point.z) * perSide);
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
