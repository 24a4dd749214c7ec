#include "scene/ggx_albedo.h"

#include <vector>

#include "kernel/base/hash.h"
#include "kernel/shading/lobes.h"

namespace tessera {
namespace {

constexpr uint32_t kSamples = 512;

Vec2 integrate(float cosine, float roughness) {
  // Red reflects only through f0 and green only through f90.
  const GgxLobe lobe{{1, 0, 0}, {0, 1, 0}, GgxLobe::alphaOf(roughness)};
  const Vec3 wo{sqrtf(1.0F - cosine * cosine), 0.0F, cosine};
  Vec3 sum{};
  for (uint32_t index = 0; index < kSamples; ++index) {
    const Vec2 hammersley{(static_cast<float>(index) + 0.5F) / kSamples,
                          toUnitFloat(reverseBits(index)) + 0.5F / kSamples};
    const Vec3 wi = lobe.sample(wo, hammersley);
    if (wi.z <= 0.0F) continue;
    const Scattering scattering = lobe.evaluate(wo, wi);
    sum = sum + scattering.value / scattering.pdf;
  }
  return {sum.x / kSamples, sum.y / kSamples};
}

}  // namespace

std::span<const Vec2> ggxAlbedoTable() {
  static const std::vector<Vec2> table = [] {
    std::vector<Vec2> entries;
    for (uint32_t row = 0; row < kGgxAlbedoSize; ++row) {
      for (uint32_t column = 0; column < kGgxAlbedoSize; ++column) {
        const float root = static_cast<float>(column) / (kGgxAlbedoSize - 1);
        entries.push_back(integrate(greater(root * root, 1e-4F), static_cast<float>(row) / (kGgxAlbedoSize - 1)));
      }
    }
    return entries;
  }();
  return table;
}

}  // namespace tessera
