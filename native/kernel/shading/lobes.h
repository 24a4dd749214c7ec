// The lobes of the BSDF. Directions point away from the surface, in a frame whose z is the normal.
#pragma once

#include "kernel/base/vec.h"

namespace tessera {

struct Scattering {
  /// The BSDF times the cosine of the incoming direction.
  Vec3 value;
  /// Per steradian.
  float pdf;
};

struct LambertLobe {
  Vec3 albedo;

  HOST_DEVICE Scattering evaluate(Vec3 wi) const { return {albedo * (wi.z / kPi), wi.z / kPi}; }

  HOST_DEVICE static Vec3 sample(Vec2 u) {
    const float radius = sqrtf(u.x);
    const float angle = 2.0F * kPi * (u.y - 0.5F);
    return {radius * cosf(angle), radius * sinf(angle), sqrtf(1.0F - u.x)};
  }
};

/// Trowbridge-Reitz microfacets with height-correlated masking and Schlick's Fresnel, as glTF 2.0 gives them.
struct GgxLobe {
  /// The least alpha at which a half vector in floats still resolves the peak.
  static constexpr float kMinAlpha = 4e-4F;

  Vec3 f0, f90;
  float alpha;

  HOST_DEVICE static float alphaOf(float roughness) { return greater(roughness * roughness, kMinAlpha); }

  HOST_DEVICE Scattering evaluate(Vec3 wo, Vec3 wi) const {
    const Vec3 half = normalize(wo + wi);
    const float alpha2 = alpha * alpha;
    // Written with x and y, since 1 - z * z is all rounding error near a sharp peak.
    const float ellipse = (half.x * half.x + half.y * half.y) / alpha2 + half.z * half.z;
    const float density = 1.0F / (kPi * alpha2 * ellipse * ellipse);
    const float stretchedOut = sqrtf(mix(wo.z * wo.z, 1.0F, alpha2));
    const float stretchedIn = sqrtf(mix(wi.z * wi.z, 1.0F, alpha2));
    const float visibility = 0.5F / (wi.z * stretchedOut + wo.z * stretchedIn);
    const float grazing = greater(1.0F - dot(wo, half), 0.0F);
    const Vec3 fresnel = mix(f0, f90, (grazing * grazing) * (grazing * grazing) * grazing);
    return {fresnel * (density * visibility * wi.z), 0.5F * density / (wo.z + stretchedOut)};
  }

  /// Reflects off a visible normal, drawn from a spherical cap (Dupuy and Benyoub 2023). It may end under the surface.
  HOST_DEVICE Vec3 sample(Vec3 wo, Vec2 u) const {
    const Vec3 view = normalize({wo.x * alpha, wo.y * alpha, wo.z});
    const float height = (1.0F - u.x) * (1.0F + view.z);
    const float z = height - view.z;
    const float radius = sqrtf(greater(1.0F - z * z, 0.0F));
    const float angle = 2.0F * kPi * (u.y - 0.5F);
    const Vec3 half =
        normalize({(radius * cosf(angle) + view.x) * alpha, (radius * sinf(angle) + view.y) * alpha, height});
    return half * (2.0F * dot(wo, half)) - wo;
  }
};

/// A square table over the root of the view's cosine (along a row) and roughness, with both ends included.
/// A GgxLobe reflects f0 * entry.x + f90 * entry.y in all.
constexpr uint32_t kGgxAlbedoSize = 32;

HOST_DEVICE Vec2 ggxAlbedo(const Vec2* table, float cosine, float roughness) {
  constexpr auto kLast = static_cast<float>(kGgxAlbedoSize - 1);
  const float x = sqrtf(cosine) * kLast;
  const float y = roughness * kLast;
  const uint32_t column = lesser(static_cast<uint32_t>(x), kGgxAlbedoSize - 2);
  const uint32_t row = lesser(static_cast<uint32_t>(y), kGgxAlbedoSize - 2);
  const Vec2* cell = table + (row * kGgxAlbedoSize + column);
  const float across = x - static_cast<float>(column);
  return mix(mix(cell[0], cell[1], across), mix(cell[kGgxAlbedoSize], cell[kGgxAlbedoSize + 1], across),
             y - static_cast<float>(row));
}

}  // namespace tessera
