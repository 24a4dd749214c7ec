#include "lights/distant_lights.h"

#include <algorithm>

namespace tessera {
namespace {

/// A sun with no size still gives a highlight of about its irradiance over this, as it would with the real sun's size.
constexpr float kLeastSolidAngle = 1e-4F;

Sun sunOf(const Light& light, bool seenByCamera) {
  return {-toPolar(light.direction, {0, -1, 0}).direction,
          squared(sinf(clamp(light.radius, 0.0F, kPi / 2))),
          light.color,
          0,
          0,
          seenByCamera};
}

}  // namespace

std::shared_ptr<EnvironmentMap> Environment::makeMap(Device& device, ThreadPool& pool) const {
  if (sky) return std::make_shared<EnvironmentMap>(device, ClearSky::kWidth, ClearSky::kHeight, sky->texels(pool));
  if (mapPath.empty()) return nullptr;
  return std::make_shared<EnvironmentMap>(device,
                                          std::make_shared<const TextureFile>(mapPath, TextureFile::Format::kFloats));
}

DistantLights::DistantLights(Device& device, const Environment& environment, std::shared_ptr<EnvironmentMap> map,
                             std::span<const Light> lights)
    : map_(std::move(map)),
      color_(environment.color),
      peakRadiance_(largest(color_) * (map_ ? map_->peakRadiance() : 1.0F)) {
  const float rotation = std::fmod(environment.rotationDegrees, 360.0F);
  turn_ = {cosf(rotation * kPi / 180), sinf(rotation * kPi / 180)};
  HostVector<Sun> suns;
  if (environment.sky) {
    ClearSky turned = *environment.sky;
    turned.azimuthDegrees += rotation;
    Light sun = turned.sun();
    sun.color = sun.color * color_;
    suns.push_back(sunOf(sun, true));
  }
  for (const Light& light : lights) {
    if (light.kind == Light::Kind::kDirectional) suns.push_back(sunOf(light, false));
  }
  const auto powerOf = [](const Sun& sun) { return luminance(sun.irradiance); };
  std::erase_if(suns, [&](const Sun& sun) { return !(powerOf(sun) > 0); });
  std::stable_sort(suns.begin(), suns.end(), [&](const Sun& a, const Sun& b) { return powerOf(a) > powerOf(b); });

  double total = 0;
  for (const Sun& sun : suns) total += powerOf(sun);
  double sum = 0;
  for (Sun& sun : suns) {
    sun.shareStart = static_cast<float>(sum / total);
    sum += powerOf(sun);
    sun.shareEnd = static_cast<float>(sum / total);
    // Light samples that point under the ground are lost to it, and count as unshadowed.
    list_.onGround += powerOf(sun) * greater(sun.direction.y, 0.0F);
    peakRadiance_ = std::max(peakRadiance_, largest(sun.irradiance) / greater(kPi * sun.squaredSine, kLeastSolidAngle));
  }
  list_.count = static_cast<uint32_t>(suns.size());
  list_.facing = static_cast<float>(total);
  suns_ = blockFrom(device, MemoryUse::kGeometry, Tier::kAttributes, std::move(suns));
  suns_.noteReads(1);
}

void DistantLights::listBlocks(Blocks& list) {
  list.push_back(&suns_);
  if (map_) map_->listBlocks(list);
}

SunList DistantLights::sunView() const {
  SunList list = list_;
  list.suns = suns_.data<Sun>();
  return list;
}

}  // namespace tessera
