#pragma once

#include "kernel/bsdf/hair_bsdf.h"
#include "kernel/bsdf/layered_bsdf.h"
#include "kernel/volumes/phase.h"

namespace tessera {

/// A surface, a fibre or a speck of a medium. The last two have no sides, and call +z the near one.
struct AnyBsdf {
  enum Kind : uint8_t { kSurface, kFibre, kSpeck };

  Kind kind;
  LayeredBsdf surface{};
  HairBsdf fibre{};
  Phase phase{};
  /// Of the speck.
  Vec3 albedo{};
  /// Of those two, as in BsdfSample.
  float alpha = 1;

  HOST_DEVICE Scattering evaluate(Vec3 wi, Side side) const {
    if (isFibre()) return fibre.evaluate(wi);
    if (!isSpeck()) return surface.evaluate(wi, side);
    const float density = phase.density(wi.z);
    return {albedo * density, density};
  }

  HOST_DEVICE AnyBsdf widened(float leastAlpha) const {
    AnyBsdf wide = *this;
    wide.surface = surface.widened(leastAlpha);
    return wide;
  }

  HOST_DEVICE BsdfSample sample(Vec2 u, float choice) const {
    if (!isFibre() && !isSpeck()) return surface.sample(u, choice);
    const Vec3 wi = isFibre() ? fibre.sample(u, choice) : phase.sample(u);
    return {wi, alpha, wi.z > 0.0F ? Side::kNear : Side::kFar};
  }

  HOST_DEVICE bool isFibre() const { return mayUse(Feature::kStrands) && kind == kFibre; }
  HOST_DEVICE bool isSpeck() const { return mayUse(Feature::kVolumes) && kind == kSpeck; }
};

}  // namespace tessera
