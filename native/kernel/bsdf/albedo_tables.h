// How much each lobe reflects in all, by the view's angle. A layer passes the rest to what lies under it.
#pragma once

#include "kernel/base/vec.h"

namespace tessera {

/// Interpolates in a grid whose axes run from 0 to 1, with both ends included. The last axis varies fastest.
template <uint32_t Steps, uint32_t... Others>
struct TableGrid {
  static constexpr uint32_t kSize = (Steps * ... * Others);

  HOST_DEVICE static Vec2 at(const Vec2* entries, const float* place) {
    const float position = clamp(*place, 0.0F, 1.0F) * static_cast<float>(Steps - 1);
    const uint32_t step = lesser(static_cast<uint32_t>(position), Steps - 2);
    const auto slice = [=](size_t index) {
      if constexpr (sizeof...(Others) == 0) {
        return entries[index];
      } else {
        return TableGrid<Others...>::at(entries + index * (kSize / Steps), place + 1);
      }
    };
    return mix(slice(step), slice(step + 1), position - static_cast<float>(step));
  }

  /// The place of an entry.
  static void placeOf(uint32_t index, float* place) {
    const uint32_t step = index / (kSize / Steps);
    *place = static_cast<float>(step) / (Steps - 1);
    if constexpr (sizeof...(Others) > 0) TableGrid<Others...>::placeOf(index % (kSize / Steps), place + 1);
  }
};

/// Each ends with roughness and the root of the view's cosine. A table that no material needs is null.
struct AlbedoTables {
  using GgxGrid = TableGrid<32, 32>;
  /// First anisotropy, and the root of the cosine between the view and the tangent, seen from above.
  using AnisotropicGrid = TableGrid<10, 8, 14, 20>;
  /// First the side that the view is on and the contrast of the indices, as `placeOfEta` gives them.
  using GlassGrid = TableGrid<33, 16, 24>;
  using SheenGrid = TableGrid<48, 64>;

  const Vec2* ggx;
  const Vec2* anisotropic;
  const Vec2* glass;
  const Vec2* sheen;

  /// A GgxLobe reflects f0 * x + f90 * y.
  HOST_DEVICE Vec2 ggxShares(float cosine, float roughness) const {
    const float place[]{roughness, sqrtf(cosine)};
    return GgxGrid::at(ggx, place);
  }

  HOST_DEVICE Vec2 ggxShares(Vec3 wo, float roughness, float anisotropy) const {
    if (anisotropy == 0.0F) return ggxShares(wo.z, roughness);
    const float along = squared(wo.x) / greater(squared(wo.x) + squared(wo.y), 1e-12F);
    const float place[]{anisotropy, sqrtf(sqrtf(along)), roughness, sqrtf(wo.z)};
    return AnisotropicGrid::at(anisotropic, place);
  }

  HOST_DEVICE static float placeOfEta(float eta) {
    return 0.5F + copysignf(0.5F, eta - 1.0F) * sqrtf(fabsf(eta - 1.0F) / (eta + 1.0F));
  }

  /// What a clear GlassLobe reflects and refracts together, with its Fresnel term scaled by `specular`.
  HOST_DEVICE float glassAlbedo(float cosine, float roughness, float eta, float specular) const {
    const float place[]{placeOfEta(eta), roughness, sqrtf(cosine)};
    const Vec2 ends = GlassGrid::at(glass, place);
    return mix(ends.x, ends.y, specular);
  }

  /// Of a white SheenLobe. The fit takes it past 1 at grazing angles.
  HOST_DEVICE float sheenAlbedo(float cosine, float roughness) const {
    const float place[]{sqrtf(roughness), sqrtf(cosine)};
    // The table holds the root, which interpolates better.
    return squared(SheenGrid::at(sheen, place).x);
  }
};

}  // namespace tessera
