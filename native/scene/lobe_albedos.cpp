#include "scene/lobe_albedos.h"

#include <array>

#include "kernel/base/hash.h"
#include "kernel/bsdf/layered_bsdf.h"

namespace tessera {
namespace {

using GridPlace = std::array<float, 4>;

template <typename Grid, typename Entry>
std::vector<Vec2> tabulate(ThreadPool& pool, Entry entryAt) {
  std::vector<Vec2> entries(Grid::kSize);
  pool.forEach(entries.size(), 64, [&](size_t index) {
    GridPlace place{};
    Grid::placeOf(static_cast<uint32_t>(index), place.data());
    entries[index] = entryAt(place);
  });
  return entries;
}

/// The mean of `valueAt` over a Hammersley set. Its points crowd towards u.x = 1, where the steep facets lie.
template <typename Value>
Vec2 integrate(uint32_t points, Value valueAt) {
  Vec2 sum{};
  const auto count = static_cast<float>(points);
  for (uint32_t index = 0; index < points; ++index) {
    const float root = (static_cast<float>(index) + 0.5F) / count;
    sum = sum + valueAt({1.0F - squared(root), toUnitFloat(reverseBits(index)) + 0.5F / count}) * (2.0F * root);
  }
  return sum * (1.0F / count);
}

Vec3 viewAt(float rootOfCosine, float along = 1.0F) {
  const float cosine = greater(squared(rootOfCosine), 1e-4F);
  return {otherLeg(cosine) * along, otherLeg(cosine) * otherLeg(along), cosine};
}

/// The share of a visible facet's light that gets out towards `wi`.
float unmasked(const Ggx& facets, Vec3 wo, Vec3 wi, Vec3 facet) {
  const Ggx::Mirroring mirroring = facets.mirroring(wo, wi, facet);
  return mirroring.value / mirroring.pdf;
}

Vec2 ggxShares(const Ggx& facets, Vec3 wo, uint32_t points) {
  return integrate(points, [&](Vec2 u) {
    const Vec3 facet = facets.sampleFacet(wo, u);
    const Vec3 wi = reflect(wo, facet);
    const float grazing = schlickWeight(dot(wo, facet));
    return wi.z > 0.0F ? Vec2{1.0F - grazing, grazing} * unmasked(facets, wo, wi, facet) : Vec2{};
  });
}

/// With no Fresnel reflection short of the total one, and with all of it.
Vec2 glassEnds(const GridPlace& place) {
  const float contrast = clamp(squared(2.0F * place[0] - 1.0F), 0.5F * GlassLobe::kLeastContrast, 0.97F);
  const float ratio = (1.0F + contrast) / (1.0F - contrast);
  const float eta = place[0] < 0.5F ? 1.0F / ratio : ratio;
  const Ggx facets = Ggx::of(place[1]);
  const Vec3 wo = viewAt(place[2]);
  return integrate(256, [&](Vec2 u) {
    const Vec3 facet = facets.sampleFacet(wo, u);
    const Vec3 mirrored = reflect(wo, facet);
    const Vec3 bent = refract(wo, facet, eta);
    const float reflected = mirrored.z > 0.0F ? unmasked(facets, wo, mirrored, facet) : 0.0F;
    const float refracted = bent.z < 0.0F ? unmasked(facets, wo, bent, facet) : 0.0F;
    const float fresnel = dielectricReflectance(dot(wo, facet), eta);
    return fresnel >= 1.0F ? Vec2{reflected, reflected} : Vec2{refracted, mix(refracted, reflected, fresnel)};
  });
}

Vec2 sheenRoot(const GridPlace& place) {
  const SheenLobe lobe{splat(1.0F), SheenLobe::alphaOf(squared(place[0]))};
  const Vec3 wo = viewAt(place[1]);
  const Vec2 albedo = integrate(256, [&](Vec2 u) {
    const Scattering scattering = lobe.evaluate(wo, SheenLobe::sample(u));
    return Vec2{scattering.value.x / scattering.pdf, 0.0F};
  });
  return {sqrtf(albedo.x), 0.0F};
}

}  // namespace

std::span<const Vec2> ggxAlbedos(ThreadPool& pool) {
  static const std::vector<Vec2> table = tabulate<AlbedoTables::GgxGrid>(
      pool, [](const GridPlace& place) { return ggxShares(Ggx::of(place[0]), viewAt(place[1]), 512); });
  return table;
}

std::span<const Vec2> anisotropicAlbedos(ThreadPool& pool) {
  static const std::vector<Vec2> table = tabulate<AlbedoTables::AnisotropicGrid>(pool, [](const GridPlace& place) {
    return ggxShares(Ggx::of(place[2], place[0]), viewAt(place[3], squared(place[1])), 256);
  });
  return table;
}

std::span<const Vec2> glassAlbedos(ThreadPool& pool) {
  static const std::vector<Vec2> table = tabulate<AlbedoTables::GlassGrid>(pool, glassEnds);
  return table;
}

std::span<const Vec2> sheenAlbedos(ThreadPool& pool) {
  static const std::vector<Vec2> table = tabulate<AlbedoTables::SheenGrid>(pool, sheenRoot);
  return table;
}

}  // namespace tessera
