#pragma once

#include "kernel/bsdf/lobes.h"

namespace tessera {

/// Upright fibres, as KHR_materials_sheen gives them (Conty and Kulla 2017).
struct SheenLobe {
  /// Smoother sheen is a rim too thin to find.
  static constexpr float kLeastRoughness = 0.07F;

  Vec3 color;
  float alpha;

  HOST_DEVICE static float alphaOf(float roughness) { return squared(greater(roughness, kLeastRoughness)); }

  /// The paper's fit to the fibres' masking.
  HOST_DEVICE float lambda(float cosine) const {
    const float smooth = squared(1.0F - alpha);
    const auto curve = [smooth](float x) {
      const float knee = mix(3.82987F, 3.32435F, smooth) * powf(x, mix(0.19823F, 0.16801F, smooth));
      return mix(21.5473F, 25.3245F, smooth) / (1.0F + knee) + mix(-1.9776F, -1.27393F, smooth) * x +
             mix(-4.32054F, -4.85967F, smooth);
    };
    const float near = curve(greater(lesser(cosine, 1.0F - cosine), 0.0F));
    return expf(cosine < 0.5F ? near : 2.0F * curve(0.5F) - near);
  }

  HOST_DEVICE Scattering evaluate(Vec3 wo, Vec3 wi) const {
    const Vec3 fibre = normalize(wo + wi);
    const float density =
        (2.0F + 1.0F / alpha) * powf(squared(fibre.x) + squared(fibre.y), 0.5F / alpha) / (2.0F * kPi);
    return {color * (density / (4.0F * wo.z * (1.0F + lambda(wo.z) + lambda(wi.z)))), 0.5F / kPi};
  }

  HOST_DEVICE static Vec3 sample(Vec2 u) {
    const Vec2 around = onCircle(u.y) * otherLeg(1.0F - u.x);
    return {around.x, around.y, 1.0F - u.x};
  }
};

}  // namespace tessera
