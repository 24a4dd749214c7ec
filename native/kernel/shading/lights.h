// Picks a light and a point on it. Densities are per steradian, and include the choice of light.
#pragma once

#include "kernel/shading/environment.h"
#include "kernel/shading/material.h"
#include "kernel/shading/sampler.h"

namespace tessera {

/// A pdf of zero means that no light was found.
struct LightSample {
  Vec3 direction;
  Vec3 radiance;
  float pdf;
  /// The shadow ray's direction and extent. It stops just short of the light.
  Vec3 reach;
  float tMax;
};

/// The density with which `sampleLight` picks a point of `surface` from `distance` away.
HOST_DEVICE float emitterPdf(const SceneView& scene, const Surface& surface, float distance, float cosine) {
  if (!surface.instance->sampledAsLight) return 0.0F;
  const float perArea = luminance(surface.material->emission) * scene.emitters.densityPerLuminance;
  return scene.emitterChance * perArea * distance * distance / greater(fabsf(cosine), 1e-8F);
}

HOST_DEVICE Emitter pickEmitter(const EmitterList& list, uint32_t random) {
  uint32_t first = 0;
  for (uint32_t count = list.count; count > 1;) {
    const uint32_t half = count / 2;
    if (loadConstant(list.cdf + first + half - 1) < random) first += half;
    count -= half;
  }
  return list.emitters[first];
}

HOST_DEVICE LightSample sampleEmitter(const SceneView& scene, Vec3 from, uint32_t choice, Vec2 u) {
  const Emitter emitter = pickEmitter(scene.emitters, choice);
  // Heitz 2019: a map from the square that keeps strata compact.
  const Vec2 weights = u.y > u.x ? Vec2{0.5F * u.x, u.y - 0.5F * u.x} : Vec2{u.x - 0.5F * u.y, 0.5F * u.y};
  const Surface light = Surface::at(scene, {weights.x, weights.y, emitter.primitive, emitter.instance});
  const Polar path = toPolar(light.position - from, light.normal);
  const float frontCosine = -dot(path.direction, light.normal);
  const Vec3 target = light.position + light.normal * copysignf(light.clearance, frontCosine);
  return {path.direction,
          MaterialReader(light, 0.0F, 0.0F).emission(frontCosine) * coverageAt(*light.material, light.point),
          emitterPdf(scene, light, path.length, frontCosine), target - from, 1.0F - 0x1p-16F};
}

/// `choice` has 32 random bits, since a float's 24 are too few among millions of emitters.
HOST_DEVICE LightSample sampleLight(const SceneView& scene, Vec3 from, uint32_t choice, Vec2 u) {
  // The chances are whole sixteenths, so the rest of `choice` is found in integers.
  const auto emitterSixteenths = static_cast<uint32_t>(scene.emitterChance * 16.0F);
  if (choice >> 28 < emitterSixteenths) return sampleEmitter(scene, from, choice / emitterSixteenths * 16, u);
  if (scene.environmentChance == 0.0F) return {};
  const EnvironmentSample sky = sampleEnvironment(scene.environment, u);
  return {sky.direction, sky.radiance, sky.pdf * scene.environmentChance, sky.direction, kLargestFloat};
}

/// Veach's power heuristic: the weight of the technique with density `used`.
HOST_DEVICE float misWeight(float used, float other) {
  const float ratio = other / used;
  return 1.0F / (1.0F + ratio * ratio);
}

}  // namespace tessera
