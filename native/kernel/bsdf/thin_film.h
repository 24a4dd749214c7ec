// Interference in a thin film, as KHR_materials_iridescence approximates it (Belcour and Barla 2017).
#pragma once

#include "kernel/bsdf/glass_lobe.h"

namespace tessera {

/// The eye's response to fringes whose two rays differ by `nanometres`: a Gaussian fit to the Fourier transforms of
/// the CIE curves, as XYZ.
HOST_DEVICE Vec3 fringeResponse(float nanometres) {
  const float phase = 2.0F * kPi * nanometres * 1e-3F;
  const auto peak = [phase](float height, float place, float variance) {
    return height * sqrtf(2.0F * kPi * variance) * cosf(place * phase) * expf(-variance * squared(phase));
  };
  return Vec3{peak(5.4856F, 1.681F, 4.3278e-3F) + peak(0.9747F, 2.2399F, 4.5282e-3F),
              peak(4.4201F, 1.7953F, 9.3046e-3F), peak(5.2481F, 2.2084F, 6.6121e-3F)} /
         1.0685F;
}

struct ThinFilm {
  float ior;
  float nanometres;

  /// Seen from air at `cosine`, over a base that reflects `baseF0` head-on.
  HOST_DEVICE_LARGE Vec3 reflectance(float cosine, Vec3 baseF0) const {
    const float inside = refractedCosine(cosine, ior);
    if (inside == 0.0F) return splat(1.0F);
    const float top = mix(headOnReflectance(ior), 1.0F, schlickWeight(cosine));

    // Each reflection shifts the phase by nothing or by half a wave, so the shifts come down to a sign.
    struct Series {
      float mean, first, second;
    };
    const auto seriesOver = [&](float f0) {
      const float root = sqrtf(lesser(f0 + 1e-4F, 0.9999F));
      const float baseIor = (1.0F + root) / (1.0F - root);
      const float bottom = mix(headOnReflectance(baseIor / ior), 1.0F, schlickWeight(inside));
      const float roundTrip = clamp(top * bottom, 1e-5F, 0.9999F);
      const float returned = squared(1.0F - top) * bottom / (1.0F - roundTrip);
      const float amplitude = 2.0F * (returned - (1.0F - top));
      const float sign = (ior < 1.0F) == (baseIor < ior) ? -1.0F : 1.0F;
      return Series{top + returned, amplitude * sign * sqrtf(roundTrip), amplitude * roundTrip};
    };
    const Series x = seriesOver(baseF0.x);
    const Series y = seriesOver(baseF0.y);
    const Series z = seriesOver(baseF0.z);
    const float difference = 2.0F * ior * nanometres * inside;
    const Vec3 color = Vec3{x.mean, y.mean, z.mean} +
                       Vec3{x.first, y.first, z.first} * xyzToRec709(fringeResponse(difference)) +
                       Vec3{x.second, y.second, z.second} * xyzToRec709(fringeResponse(2.0F * difference));
    return clamp(color, splat(0.0F), splat(1.0F));
  }
};

}  // namespace tessera
