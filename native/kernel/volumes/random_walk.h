// Subsurface scattering: a path's random walk inside one object (after Chiang, Kutz and Burley 2016).
#pragma once

#include "kernel/shading/scene_view.h"
#include "kernel/volumes/phase.h"
#include "kernel/wavefront/path_state.h"

namespace tessera {

/// A view of a path that is walking. Its ray is the step in hand. Meanwhile it has no rival and no cone, so the walk's
/// state takes their place, and needs no memory of its own.
class RandomWalk {
 public:
  HOST_DEVICE static bool isOn(const PathWeight& weight) {
    return mayUse(Feature::kSubsurface) && bitCast<int32_t>(weight.pdf) < 0;
  }
  /// The top-level node of the object that it is in.
  HOST_DEVICE static uint32_t linkOf(const PathHistory& history) { return bitCast<Overlay>(history).state.link; }

  /// Of a path that has just entered. `color` is how a thick piece of the material looks.
  HOST_DEVICE static void begin(Path& path, const EffectTables& tables, uint32_t seed, uint32_t material, uint32_t link,
                                Vec3 color) {
    // Van de Hulst's similarity parameter, whose square is the share absorbed at each isotropic step.
    const auto code = [](float share) -> uint64_t {
      const float loss = 4.09712F + 4.20863F * share - sqrtf(9.59217F + share * (41.6808F + 17.7126F * share));
      return static_cast<uint32_t>(fmaf(saturate(loss), kFullLoss, 0.5F));
    };
    path.weight.pdf = bitCast<float>(material | 1U << 31);
    setState(path, {link, 0, code(color.x), code(color.y), code(color.z)});
    RandomWalk(path, tables, seed).drawStep();
  }

  /// Makes it an ordinary path again, once it has reached the surface.
  HOST_DEVICE static void end(Path& path) {
    if (bitCast<Overlay>(path.history).state.steps > 0) path.history.seesBackdrop = 0;
    setState(path, {});
    path.weight.pdf = LightSample::kCertain;
    path.history.shadowsPassGlass = 0;
  }

  HOST_DEVICE RandomWalk(Path& path, const EffectTables& tables, uint32_t seed)
      : path_(path),
        material_(tables.materials[bitCast<uint32_t>(path.weight.pdf) % (1U << 31)]),
        state_(bitCast<Overlay>(path.history).state),
        key_(hash(hash(hash(hash(seed), path.ray.pixel), path.history.sample), path.history.bounce)) {}

  HOST_DEVICE uint32_t steps() const { return state_.steps; }

  /// The step has met the surface at this distance.
  HOST_DEVICE void reachSurface(float distance) { weigh(transmittance(medium().extinction * distance), splat(1.0F)); }

  /// The step has ended inside. Draws the next, or leaves the path no throughput and returns false.
  HOST_DEVICE bool scatter() {
    const Inside inside = medium();
    weigh(inside.extinction * transmittance(inside.extinction * path_.ray.tMax), inside.albedo);
    Vec3& throughput = path_.weight.throughput;
    const float survival = lesser(largest(throughput) / kSafeThroughput, 1.0F);
    if (!(random(kRoulette) < survival) || state_.steps == kMostSteps) {
      throughput = {};
      return false;
    }
    throughput = throughput / survival;
    Ray& ray = path_.ray;
    ray.origin = scaleAdd(ray.direction, ray.tMax, ray.origin);
    ray.direction =
        normalize(Frame::around(ray.direction).toWorld(inside.phase.sample({random(kCosine), random(kTurn)})));
    state_.steps = state_.steps + 1;
    setState(path_, state_);
    drawStep();
    return true;
  }

 private:
  static constexpr float kFullLoss = 1023;
  static constexpr float kSafeThroughput = 0.1F;
  /// Light that has forgotten its direction goes on in longer, isotropic steps that spread it alike. Later, when it is
  /// deep inside, its steps double now and then: cutting the walk off would darken milk. Only a walk that has left an
  /// open mesh lasts to the end.
  static constexpr uint32_t kAnisotropicSteps = 32, kTrueSteps = 256, kStepsPerDoubling = 64, kMostSteps = 1023;

  enum Number : uint8_t { kChannel, kDistance, kRoulette, kCosine, kTurn, kNumbers };

  struct State {
    uint64_t link : 24, steps : 10, red : 10, green : 10, blue : 10;
  };

  struct Overlay {
    State state;
    uint64_t kept;
  };

  struct Inside {
    Vec3 extinction, albedo;
    Phase phase;
  };

  HOST_DEVICE static void setState(Path& path, State state) {
    path.history = bitCast<PathHistory>(Overlay{state, bitCast<Overlay>(path.history).kept});
  }

  HOST_DEVICE float random(Number number) const { return toUnitFloat(hash(key_, steps() * kNumbers + number)); }

  HOST_DEVICE Inside medium() const {
    const float g = material_.anisotropy;
    const auto real = [](uint32_t code) { return static_cast<float>(code) / kFullLoss; };
    const Vec3 loss{real(state_.red), real(state_.green), real(state_.blue)};
    const Vec3 albedo = perChannel(loss * loss, [g](float lost) { return (1.0F - lost) / (1.0F - g * lost); });
    const Vec3 extinction =
        perChannel(material_.subsurfaceRadius, [g](float radius) { return 1.0F / (radius * (1.0F - g)); });
    if (steps() < kAnisotropicSteps) return {extinction, albedo, {g}};
    const auto stride =
        static_cast<float>(steps() < kTrueSteps ? 1U : 2U << (steps() - kTrueSteps) / kStepsPerDoubling);
    return {extinction * (splat(1.0F) - albedo * g) / stride,
            saturate(splat(1.0F) - loss * loss * squared(stride)),
            {0.0F}};
  }

  /// A step's length is drawn for one channel, picked by throughput. So their sum never grows.
  HOST_DEVICE void drawStep() {
    const Vec3 throughput = path_.weight.throughput;
    const Vec3 extinction = medium().extinction;
    const float pick = random(kChannel) * dot(throughput, splat(1.0F));
    const float picked =
        pick < throughput.x ? extinction.x : select(pick < throughput.x + throughput.y, extinction.y, extinction.z);
    path_.ray.tMax = drawDepth(random(kDistance)) / picked;
  }

  /// `density` is each channel's own for what has happened.
  HOST_DEVICE void weigh(Vec3 density, Vec3 albedo) {
    Vec3& throughput = path_.weight.throughput;
    const Vec3 weighed = throughput * density;
    const float sum = dot(weighed, splat(1.0F));
    throughput = sum > 1e-30F ? weighed / sum * albedo * dot(throughput, splat(1.0F)) : Vec3{};
  }

  Path& path_;
  const MaterialEffects& material_;
  State state_;
  uint32_t key_;
};

}  // namespace tessera
