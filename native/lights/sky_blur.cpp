#include "lights/sky_blur.h"

#include "kernel/lights/environment.h"

namespace tessera {
namespace {

constexpr uint32_t kCoarseWidth = 64;
constexpr uint32_t kCoarseHeight = 32;
/// In radians.
constexpr float kBlurReach = 0.3F;

SkyPoint texelCentre(uint32_t texel, uint32_t width, uint32_t height) {
  const uint32_t row = texel / width;
  const float v = (static_cast<float>(row) + 0.5F) / static_cast<float>(height);
  return {{(static_cast<float>(texel % width) + 0.5F) / static_cast<float>(width), v}, sinf(kPi * v)};
}

/// The mean of the texels under a coarse one, or the nearest.
Vec3 coarseTexel(const SkyImage& sky, uint32_t texel) {
  const uint32_t left = texel % kCoarseWidth * sky.width / kCoarseWidth;
  const uint32_t right = greater((texel % kCoarseWidth + 1) * sky.width / kCoarseWidth, left + 1);
  const uint32_t top = texel / kCoarseWidth * sky.height / kCoarseHeight;
  const uint32_t bottom = greater((texel / kCoarseWidth + 1) * sky.height / kCoarseHeight, top + 1);
  const float share = 1.0F / static_cast<float>((right - left) * (bottom - top));
  Vec3 sum{};
  for (size_t y = top; y < bottom; ++y) {
    for (size_t x = left; x < right; ++x) sum = sum + sky.texels[y * sky.width + x].xyz() * share;
  }
  return sum;
}

}  // namespace

HostVector<Vec4> blurSky(const SkyImage& sky) {
  struct Patch {
    Vec3 direction;
    Vec4 light;
  };
  std::vector<Patch> patches;
  for (uint32_t texel = 0; texel < kCoarseWidth * kCoarseHeight; ++texel) {
    const SkyPoint point = texelCentre(texel, kCoarseWidth, kCoarseHeight);
    patches.push_back({point.direction({1, 0}), withAlpha(coarseTexel(sky, texel), 1.0F) * point.polarSine});
  }

  constexpr auto kRowsInReach = static_cast<uint32_t>(kBlurReach / kPi * kCoarseHeight) + 1;
  HostVector<Vec4> blurred(size_t{kBlurredSkyWidth} * kBlurredSkyHeight);
  for (uint32_t texel = 0; texel < blurred.size(); ++texel) {
    const Vec3 direction = texelCentre(texel, kBlurredSkyWidth, kBlurredSkyHeight).direction({1, 0});
    const uint32_t row = texel / kBlurredSkyWidth * kCoarseHeight / kBlurredSkyHeight;
    const uint32_t end = lesser(row + kRowsInReach + 1, kCoarseHeight) * kCoarseWidth;
    Vec4 sum{};
    for (uint32_t patch = (row - lesser(row, kRowsInReach)) * kCoarseWidth; patch < end; ++patch) {
      const float nearness = 1.0F - 2.0F * (1.0F - dot(direction, patches[patch].direction)) / squared(kBlurReach);
      if (nearness > 0.0F) sum = sum + patches[patch].light * (0.01F * squared(nearness) * nearness);
    }
    blurred[texel] = sum * (1.0F / sum.w);
  }
  return blurred;
}

}  // namespace tessera
