// Picks a light and a point on it, and weighs the light that scattered rays meet against that.
#pragma once

#include "kernel/lights/environment.h"
#include "kernel/lights/light_tree.h"
#include "kernel/motion/moving_surface.h"
#include "kernel/shading/material.h"
#include "kernel/shading/sampler.h"

namespace tessera {

/// Veach's power heuristic: the weight of the technique with density `used`.
HOST_DEVICE float misWeight(float used, float other) { return 1.0F / (1.0F + squared(other / used)); }

/// The shares of light samples that go to each kind of light.
struct LightChances {
  float environment, suns, tree;

  /// A kind that gives any light gets at least about `floor`.
  HOST_DEVICE_LARGE static LightChances inProportion(Vec3 estimates, float floor) {
    const float most = lesser(largest(estimates), 1e37F);
    if (!(most > 0.0F)) return {};
    const Vec3 weights =
        perChannel(estimates, [=](float value) { return value > 0.0F ? clamp(value / most, floor, 1.0F) : 0.0F; });
    const float total = weights.x + weights.y + weights.z;
    const auto shareOf = [total](float weight) { return weight == total ? 1.0F : weight / total; };
    return {shareOf(weights.x), shareOf(weights.y), shareOf(weights.z)};
  }

  /// By irradiance, within limits: the sky may be shut out of a room.
  HOST_DEVICE static LightChances at(const SceneLights& lights, const Receiver& receiver) {
    const SunList& list = lights.suns;
    const float sky = kPi * lights.environment.sought;
    const uint32_t suns = ifUsed(Feature::kSuns, list.count);
    if (suns == 0 && (sky == 0.0F || lights.tree.isEmpty()))
      return {sky > 0.0F ? 1.0F : 0.0F, 0.0F, lights.tree.isEmpty() ? 0.0F : 1.0F};
    float sunCosine = 0.5F;
    if (suns == 1 && receiver.isOneSided())
      sunCosine = dot(list.suns->direction, receiver.normal) + sqrtf(list.suns->squaredSine) + receiver.slack;
    // Scattered rays find a sky of one colour as well as light samples would.
    const float soughtSky = lights.environment.isPlain() ? 0.0F : sky;
    return inProportion({soughtSky, list.facing * sunCosine, estimateOf(lights.tree, receiver)}, 0.2F);
  }
};

HOST_DEVICE float shareStartOf(const LightTree& tree, uint32_t emitter) {
  return emitter % tree.emittersPerLeaf == 0 ? 0.0F : tree.emitters[emitter - 1].shareEnd;
}

HOST_DEVICE LightSample sampleEmitter(const SceneView& scene, const Emitter& emitter, const Receiver& receiver,
                                      Vec2 u) {
  const Vec3 from = receiver.position;
  // Heitz 2019: a map from the square that keeps strata compact.
  const Vec2 weights = u.y > u.x ? Vec2{0.5F * u.x, u.y - 0.5F * u.x} : Vec2{u.x - 0.5F * u.y, 0.5F * u.y};
  const Surface light = surfaceAt(scene, {weights.x, weights.y, emitter.primitive, emitter.instance}, receiver.time);
  const Polar path = toPolar(light.position - from, light.normal);
  const float frontCosine = -dot(path.direction, light.normal);
  const Vec3 target = light.position + light.normal * copysignf(light.clearance, frontCosine);
  const float pdf = areaPdf(light.area, path.length, frontCosine);
  const MaterialReader reader(light, 0.0F, 0.0F);
  const Vec3 radiance = reader.emission(frontCosine) * reader.coverage();
  return {path.direction, radiance / pdf, pdf, target - from, LightSample::kAlmost};
}

/// This and `sampleSuns` leave the chance of their pick in `chooser`.
HOST_DEVICE_LARGE LightSample sampleTree(const SceneView& scene, const Receiver& receiver, Chooser& chooser, float v) {
  const LightTree& tree = scene.lights.tree;
  const uint32_t leaf = pickLeaf(tree, receiver, chooser);
  if (leaf == kNone) return {};
  const LightNode& node = tree.nodes[leaf];
  uint32_t item = node.item();
  if (!mayUse(Feature::kEmission) || (mayUseLamps() && (node.contents & LightNode::kLamp) != 0))
    return sampleLamp(tree.lamps[item], receiver.position, {chooser.u, v});
  if (tree.emittersPerLeaf > 1) {
    const Emitter* run = tree.emitters + item;
    item += findFirst(lesser(tree.emittersPerLeaf, tree.emitterCount - item),
                      [&](uint32_t index) { return run[index].shareEnd > chooser.u; });
    chooser.fellIn(shareStartOf(tree, item), tree.emitters[item].shareEnd);
  }
  return sampleEmitter(scene, loadConstant(tree.emitters + item), receiver, {chooser.u, v});
}

HOST_DEVICE LightSample sampleSuns(const SunList& list, Chooser& chooser, float v) {
  const uint32_t index = findFirst(list.count, [&](uint32_t sun) { return list.suns[sun].shareEnd > chooser.u; });
  const Sun& sun = list.suns[index];
  chooser.fellIn(sun.shareStart, sun.shareEnd);
  LightSample sample = LightCone{sun.direction, sun.squaredSine}.sample(sun.irradiance, {chooser.u, v});
  if (index >= SunList::kMostMet) sample.pdf = LightSample::kCertain;
  return sample;
}

/// `drawEnvironment(u)` stands in for `sampleEnvironment`.
template <typename DrawEnvironment>
HOST_DEVICE LightSample sampleLight(const SceneView& scene, const Receiver& receiver, LightChances chances,
                                    RandomBits random, DrawEnvironment drawEnvironment) {
  const Vec2 u = random.unit();
  Chooser chooser{u.x, 1.0F, hash(random.x, random.y)};
  const float distant = chances.environment + chances.suns;
  LightSample sample{};
  if (chooser.choose(chances.tree) && mayUseLightTree()) {
    sample = sampleTree(scene, receiver, chooser, u.y);
  } else if (distant > 0.0F) {
    const bool sun = chooser.choose(chances.environment > 0.0F ? chances.suns / distant : 1.0F);
    sample = sun && mayUse(Feature::kSuns) ? sampleSuns(scene.lights.suns, chooser, u.y)
                                           : drawEnvironment(Vec2{chooser.u, u.y});
  }
  return sample.pickedWith(chooser.chance);
}

HOST_DEVICE LightSample sampleLight(const SceneView& scene, const Receiver& receiver, RandomBits random) {
  return sampleLight(scene, receiver, LightChances::at(scene.lights, receiver), random,
                     [&](Vec2 u) { return sampleEnvironment(scene.lights.environment, u); });
}

/// A scattered ray, as seen from the vertex whose light sample it competes with. Its methods give the radiance that it
/// collects, weighed by MIS.
struct Rival {
  const SceneLights& lights;
  Receiver receiver;
  Vec3 direction;
  /// With which the direction was drawn.
  float pdf;

  HOST_DEVICE Vec3 weighed(MetLight light, float chance) const {
    return light.radiance * misWeight(pdf, light.pdf * chance);
  }

  HOST_DEVICE float chanceOf(uint32_t leaf) const {
    return LightChances::at(lights, receiver).tree * chanceOfLeaf(lights.tree, receiver, leaf);
  }

  HOST_DEVICE Vec3 fromEmitter(const Surface& surface, uint32_t primitive, Vec3 radiance) const {
    const Instance& instance = *surface.instance;
    const Emitter* run = lights.tree.emitters + instance.firstEmitter;
    const uint32_t found =
        findFirst(instance.emitterCount, [=](uint32_t index) { return run[index].primitive >= primitive; });
    if (instance.emitterCount == 0 || run[found].primitive != primitive) return radiance;
    const float share = run[found].shareEnd - shareStartOf(lights.tree, instance.firstEmitter + found);
    const float density =
        areaPdf(surface.area, length(surface.position - receiver.position), dot(direction, surface.normal));
    return weighed({radiance, density}, share * chanceOf(run[found].leaf));
  }

  /// Between two distances from the receiver.
  HOST_DEVICE_LARGE Vec3 fromLamps(float start, float end) const {
    const Segment ray{receiver.position, direction, start, end};
    Vec3 sum{};
    forEachLampAlong(lights.tree, ray, [&](const Lamp& lamp) {
      const MetLight light = meetLamp(lamp, ray);
      if (light.pdf > 0.0F) sum = sum + weighed(light, chanceOf(lamp.leaf));
    });
    return sum;
  }

  HOST_DEVICE Vec3 fromAfar(bool isCameraRay) const {
    const LightChances chances = isCameraRay ? LightChances{} : LightChances::at(lights, receiver);
    Vec3 sum = weighed(meetEnvironment(lights.environment, direction), chances.environment);
    for (uint32_t index = 0; index < ifUsed(Feature::kSuns, lights.suns.count) && index < SunList::kMostMet; ++index) {
      const Sun& sun = lights.suns.suns[index];
      if (isCameraRay && !sun.seenByCamera) continue;
      sum = sum + weighed(LightCone{sun.direction, sun.squaredSine}.meet(sun.irradiance, direction),
                          chances.suns * (sun.shareEnd - sun.shareStart));
    }
    return sum;
  }
};

}  // namespace tessera
