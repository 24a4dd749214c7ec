#include "lights/clear_sky.h"

#include <array>

#include "kernel/lights/environment.h"

namespace tessera {
namespace {

// Lengths are in kilometres. The coefficients are Bruneton and Neyret's (2008), with ozone from Hillaire (2020).
constexpr float kEarthRadius = 6360;
constexpr float kAtmosphereHeight = 60;
constexpr float kAirScaleHeight = 8;
constexpr float kDustScaleHeight = 1.2F;
constexpr Vec3 kAirScattering{5.8e-3F, 13.5e-3F, 33.1e-3F};
constexpr float kDustScattering = 0.021F;
constexpr float kDustAsymmetry = 0.76F;
/// The ozone layer's absorption, spread as the air is.
constexpr Vec3 kOzoneAbsorption{1.2e-3F, 3.5e-3F, 0.16e-3F};
constexpr float kSunAngularRadius = 0.00465F;
/// Over the air. It is a little blue, so that the noon sun is white on the ground.
constexpr Vec3 kSunIrradiance{2.9F, 3.1F, 3.5F};
/// Stands in for light that is scattered more than once.
constexpr float kSkyGain = 1.7F;
constexpr float kGroundAlbedo = 0.25F;
constexpr uint32_t kSkySteps = 16;

Vec3 extinctionOf(float air, float dust) {
  return (kAirScattering + kOzoneAbsorption) * air + splat(1.11F * kDustScattering * dust);
}

/// The length of sea-level gas on the way out to space, by Schüler's approximation of Chapman's function.
float columnAbove(float height, float cosine, float scaleHeight) {
  const float radius = kEarthRadius + height;
  const auto rising = [=](float from, float up) {
    const float level = sqrtf(0.5F * kPi * from / scaleHeight);
    return scaleHeight * expf((kEarthRadius - from) / scaleHeight) * level / ((level - 1.0F) * up + 1.0F);
  };
  if (cosine >= 0) return rising(radius, cosine);
  const float lowest = radius * otherLeg(cosine);
  return lowest < kEarthRadius ? 1e9F : 2.0F * rising(lowest, 0.0F) - rising(radius, -cosine);
}

Vec3 sunlightAt(float height, float cosine, float haze) {
  return kSunIrradiance * transmittance(extinctionOf(columnAbove(height, cosine, kAirScaleHeight),
                                                     haze * columnAbove(height, cosine, kDustScaleHeight)));
}

Vec3 skyRadiance(Vec3 direction, Vec3 towardsSun, float haze) {
  const float rise = kEarthRadius * direction.y;
  const float reach = sqrtf(squared(rise) + kAtmosphereHeight * (2 * kEarthRadius + kAtmosphereHeight)) - rise;
  const float cosine = dot(direction, towardsSun);
  const float airPhase = 3.0F / (16.0F * kPi) * (1.0F + squared(cosine));
  const float spread = 1.0F + squared(kDustAsymmetry) - 2.0F * kDustAsymmetry * cosine;
  const float dustPhase = (1.0F - squared(kDustAsymmetry)) / (4.0F * kPi * spread * sqrtf(spread));
  Vec3 sum{};
  Vec3 through = splat(1.0F);
  const auto distanceAt = [reach](float step) { return reach * squared(step / kSkySteps) * (step / kSkySteps); };
  for (uint32_t index = 0; index < kSkySteps; ++index) {
    const auto step = static_cast<float>(index);
    const Polar place = toPolar(Vec3{0, kEarthRadius, 0} + direction * distanceAt(step + 0.5F), {});
    const float height = greater(place.length - kEarthRadius, 0.0F);
    const float air = expf(-height / kAirScaleHeight);
    const float dust = haze * expf(-height / kDustScaleHeight);
    const Vec3 extinction = extinctionOf(air, dust);
    const Vec3 passed = transmittance(extinction * (distanceAt(step + 1.0F) - distanceAt(step)));
    const Vec3 scattered = kAirScattering * (air * airPhase * kSkyGain) + splat(kDustScattering * dust * dustPhase);
    sum = sum + through * (splat(1.0F) - passed) * perChannel(extinction, [](float value) { return 1.0F / value; }) *
                    scattered * sunlightAt(height, dot(place.direction, towardsSun), haze);
    through = through * passed;
  }
  return sum;
}

}  // namespace

Light ClearSky::sun() const {
  const float elevation = elevationDegrees * kPi / 180;
  const float azimuth = azimuthDegrees * kPi / 180;
  return {
      .kind = Light::Kind::kDirectional,
      .color = sunlightAt(0.0F, greater(sinf(elevation), 0.0F), haze) * saturate(1.0F + elevation / kSunAngularRadius),
      .direction = -Vec3{cosf(elevation) * cosf(azimuth), sinf(elevation), cosf(elevation) * sinf(azimuth)},
      .radius = kSunAngularRadius};
}

HostVector<Vec4> ClearSky::texels(ThreadPool& pool) const {
  const Light light = sun();
  HostVector<Vec4> image(size_t{kWidth} * kHeight);
  std::array<Vec3, kHeight / 2> rowIrradiances{};
  pool.forEach(kHeight / 2, [&](size_t row) {
    const float v = (static_cast<float>(row) + 0.5F) / kHeight;
    for (uint32_t column = 0; column < kWidth; ++column) {
      const SkyPoint point{{(static_cast<float>(column) + 0.5F) / kWidth, v}, sinf(kPi * v)};
      const Vec3 direction = point.direction({1, 0});
      const Vec3 radiance = skyRadiance(direction, -light.direction, haze);
      image[row * kWidth + column] = withAlpha(radiance, 1.0F);
      rowIrradiances[row] =
          rowIrradiances[row] + radiance * (direction.y * point.polarSine * 2 * kPi * kPi / (kWidth * kHeight));
    }
  });
  Vec3 irradiance = light.color * greater(-light.direction.y, 0.0F);
  for (const Vec3 part : rowIrradiances) irradiance = irradiance + part;
  // The ground fades into the haze at the horizon.
  const size_t half = image.size() / 2;
  for (size_t texel = 0; texel < half; ++texel) {
    const size_t row = texel / kWidth;
    image[half + texel] = mix(withAlpha(irradiance * (kGroundAlbedo / kPi), 1.0F),
                              image[half - kWidth + texel % kWidth], expf(-0.5F * static_cast<float>(row + 1)));
  }
  return image;
}

}  // namespace tessera
