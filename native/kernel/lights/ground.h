#pragma once

#include "kernel/lights/lights.h"

namespace tessera {

/// An endless level plane that shows what lies behind it, dimmed by the share of its light that the scene blocks.
/// A ray that meets it sends one shadow ray, drawn in proportion to that light, so open ground has no noise at all.
struct Ground {
  bool present = false;
  float height = 0;
  float reflection = 0;
  float roughness = 0;

  /// How far along a ray it lies, or 0 if the ray misses its upper side.
  HOST_DEVICE float distanceAlong(const Ray& ray) const {
    if (!mayUse(Feature::kGround) || !present || !(ray.direction.y < 0.0F)) return 0.0F;
    const float distance = (height - ray.origin.y) / ray.direction.y;
    return distance > 0.0F && distance < kLargestCoordinate ? distance : 0.0F;
  }

  /// Only its direction and shadow ray count.
  HOST_DEVICE static LightSample drawLight(const SceneView& scene, Vec3 position, float time, RandomBits random) {
    const SceneLights& lights = scene.lights;
    const EnvironmentView& sky = lights.environment;
    const Receiver receiver{position, {0, 1, 0}, 0.0F, time};
    const Vec3 estimates{sky.onGround, lights.suns.onGround, estimateOf(lights.tree, receiver)};
    return sampleLight(scene, receiver, LightChances::inProportion(estimates, 0.0F), random, [&](Vec2 u) {
      const Vec3 local = LambertLobe::sample(u);
      const Vec3 direction =
          sky.isPlain() ? Vec3{local.x, local.z, local.y} : drawFrom(sky.groundTable, u).point.direction(sky.turn);
      return LightSample::distant(direction, splat(1.0F), 1.0F);
    });
  }

  /// A mirrored direction, which stays above it.
  HOST_DEVICE Vec3 drawReflection(Vec3 direction, Vec2 u) const {
    const Vec3 wo = aboveHorizon({-direction.x, -direction.z, -direction.y});
    const Vec3 wi = reflect(wo, Ggx::of(roughness).sampleFacet(wo, u));
    return normalize({wi.x, fabsf(wi.z), wi.y});
  }
};

}  // namespace tessera
