#pragma once

#include "kernel/base/vec.h"

namespace tessera {

/// Henyey and Greenstein's phase function, for light that was going along +z.
struct Phase {
  static constexpr float kMostAnisotropy = 0.95F;

  /// The mean cosine.
  float anisotropy;

  HOST_DEVICE float density(float cosine) const {
    const float spread = fmaf(anisotropy, anisotropy - 2.0F * cosine, 1.0F);
    return (1.0F - squared(anisotropy)) / (4.0F * kPi * spread * sqrtf(spread));
  }

  /// The usual inverse, rearranged so that it does not divide by the anisotropy.
  HOST_DEVICE Vec3 sample(Vec2 u) const {
    const float g = anisotropy;
    const float even = 2.0F * u.x - 1.0F;
    const float top = even + 0.5F * g * (3.0F + squared(even) + g * (2.0F * even + g * (squared(even) - 1.0F)));
    const float cosine = clamp(top / squared(fmaf(g, even, 1.0F)), -1.0F, 1.0F);
    const Vec2 around = onCircle(u.y) * otherLeg(cosine);
    return {around.x, around.y, cosine};
  }
};

/// How many mean free paths light goes, for a random number in [0, 1).
HOST_DEVICE float drawDepth(float u) { return greater(-logf(1.0F - u), 0x1p-25F); }

}  // namespace tessera
