// The solids that a path is inside, and how their index varies with the wavelength.
#pragma once

#include "kernel/shading/material_record.h"

namespace tessera {

/// The last three media that a path has entered and not left, a byte each, the newest lowest. Where solids overlap,
/// as a drink and its glass should, the newest holds.
struct MediumStack {
  static constexpr uint32_t kMask = 0xFFFFFF;
  uint32_t bits;

  /// 0 is air.
  HOST_DEVICE uint32_t top() const { return bits & 0xFFU; }
  HOST_DEVICE MediumStack entering(uint32_t medium) const { return {(bits << 8 | medium) & kMask}; }

  HOST_DEVICE MediumStack leaving(uint32_t medium) const {
    if (top() == medium) return {bits >> 8};
    if ((bits >> 8 & 0xFFU) == medium) return {(bits >> 8 & 0xFF00U) | top()};
    return {bits >> 16 == medium ? bits & 0xFFFFU : bits};
  }
};

/// What a path meets at the boundary of a solid.
struct Boundary {
  /// The far side's index over the near side's.
  float eta;
  MediumStack beyond;

  /// `ior` is the solid's own, at the path's wavelength.
  HOST_DEVICE static Boundary of(const Medium* media, MediumStack stack, uint32_t medium, float ior, bool entering) {
    const float around = media[stack.top()].ior;
    if (entering) return {stack.top() == medium ? 1.0F : ior / around, stack.entering(medium)};
    const MediumStack beyond = stack.leaving(medium);
    // It started inside.
    if (beyond.bits == stack.bits) return {around / ior, beyond};
    return {beyond.top() == stack.top() ? 1.0F : media[beyond.top()].ior / ior, beyond};
  }
};

/// A path that meets dispersion goes on with one wavelength, drawn by a number from 0 to 1.
struct Wavelength {
  float place;

  HOST_DEVICE float nanometres() const { return mix(425.0F, 665.0F, place); }

  /// Three overlapping bands. Their mean over the spectrum is white, and they always add up to 3.
  HOST_DEVICE Vec3 color() const {
    const float blue = saturate(2.0F - 4.5F * place);
    const float red = saturate(4.5F * place - 2.5F);
    return Vec3{red, 1.0F - red - blue, blue} * 3.0F;
  }

  /// Cauchy's law, as KHR_materials_dispersion gives it.
  HOST_DEVICE float indexIn(float ior, float dispersion) const {
    return greater(ior + (ior - 1.0F) * dispersion / 20.0F * (523655.0F / squared(nanometres()) - 1.5168F), 1.0F);
  }
};

}  // namespace tessera
