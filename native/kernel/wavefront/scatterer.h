#pragma once

#include "kernel/wavefront/vertex.h"

namespace tessera {

/// Queues the shadow ray and the next ray of one vertex. `Writers` has the `time` and `send` of ShadingWriters.
template <typename Bsdf, typename Writers = ShadingWriters>
struct Scatterer {
  /// Russian roulette spares a path's first ray, and later ones whose throughput is over these. A rough lobe's ray is
  /// worth less, and the last one least: it only helps the light sample.
  static constexpr float kSafeWhenSmooth = 0.25F, kSafeWhenRough = 0.5F, kSafeWhenLast = 2.0F;
  /// How much a ray cone opens, in radians, at a lobe whose alpha is 1.
  static constexpr float kSpreadPerAlpha = 0.1F;
  /// Light that meets a triangle at a smaller cosine than this is grazing.
  static constexpr float kGrazingCosine = 0.25F;
  /// The backdrop shows through glass that is smoother than this.
  static constexpr float kClearAlpha = 0.01F;
  /// In a smoother lobe, the glint of a light with no size would be so small that it showed only as rare sparks.
  static constexpr float kGlintAlpha = 0.01F;

  const ShadingJob& job;
  const Path& path;
  const Arrival& arrival;
  const Vertex<Bsdf>& vertex;

  /// An earlier vertex's shadow ray has gone through this glass already. So what lies beyond is still that one's.
  HOST_DEVICE bool isPassedThrough() const { return vertex.isGlass && path.history.shadowsPassGlass != 0; }
  /// Glass that the camera looks into is traced exactly.
  HOST_DEVICE bool shadowsPassGlass() const {
    return job.settings.glassShadows && (!vertex.isGlass || isPassedThrough());
  }

  HOST_DEVICE void run(const VertexBits& random, Writers& out) const {
    const Vec2 rouletteAndChoice = random.roulette.unit();
    const uint16_t normal = vertex.isTwoSided ? 0 : packDirection(vertex.frame.z);
    const Receiver receiver{
        .position = arrival.origin(Side::kNear), .normal = unpackDirection(normal), .time = out.time};
    connect(sampleLight(job.scene, receiver, random.light), out);
    scatter(vertex.bsdf.sample(random.direction.unit(), rouletteAndChoice.y), rouletteAndChoice.x, normal, out);
  }

  HOST_DEVICE void connect(const LightSample& light, Writers& out) const {
    if (!(largest(light.weight) > 0.0F)) return;
    const float planeCosine = dot(light.direction, vertex.plane);
    // Facets show only where the camera sees them.
    const bool grazing = job.settings.smoothShadowEdges && path.history.bounce == 0 && !vertex.isTwoSided &&
                         planeCosine < kGrazingCosine;
    const Side side = planeCosine > 0.0F || grazing ? Side::kNear : Side::kFar;
    if (side == Side::kFar && (isPassedThrough() || vertex.swallows)) return;
    const float leastAlpha = job.settings.regularise && light.isSizeless() ? kGlintAlpha : 0.0F;
    const Scattering scattering = vertex.bsdf.widened(leastAlpha).evaluate(vertex.frame.toLocal(light.direction), side);
    // No reflected ray goes under the plane, so there this sample counts in full.
    const float weight = grazing && planeCosine <= 0.0F ? 1.0F : misWeight(light.pdf, scattering.pdf);
    const Vec3 radiance =
        job.admitted(path.weight.throughput * scattering.value * light.weight * weight, path.history.bounce + 1);
    if (!(largest(radiance) > 0.0F)) return;

    Vec3 origin = arrival.origin(side);
    if (grazing)
      origin =
          origin + vertex.plane * (arrival.surface.facetDepth() * lesser(1.0F - planeCosine / kGrazingCosine, 1.0F));
    // Only an emitter's shadow ray must end at an exact point.
    const Vec3 reach =
        light.tMax == LightSample::kAlmost ? light.reach - (origin - arrival.origin(Side::kNear)) : light.reach;
    out.send(ShadowQueue::Item{{origin, light.tMax, reach, shadowsPassGlass() ? kPassesGlass : kStoppedByGlass},
                               {radiance, path.ray.pixel}});
  }

  HOST_DEVICE void scatter(const BsdfSample& drawn, float roulette, uint16_t normal, Writers& out) const {
    const Vec3 direction = normalize(vertex.frame.toWorld(drawn.wi));
    const Scattering scattering = vertex.bsdf.evaluate(drawn.wi, drawn.side);
    const bool crosses = drawn.side == Side::kFar;
    const float planeCosine = dot(direction, vertex.plane);
    if (!(scattering.pdf > 0.0F && (crosses ? planeCosine < 0.0F : planeCosine > 0.0F))) return;
    const Vec3 throughput = path.weight.throughput * scattering.value / scattering.pdf;
    const float strength = largest(throughput);
    const bool isLast = path.history.bounce + 1U >= job.settings.mostEvents();
    const float safe = mix(kSafeWhenSmooth, isLast ? kSafeWhenLast : kSafeWhenRough, squared(drawn.alpha));
    const float survival = path.history.bounce == 0 ? 1.0F : lesser(strength / safe, 1.0F);
    if (!(strength > 0.0F && roulette < survival)) return;

    PathHistory history = path.history;
    history.coneWidth = ShortFloat::of(arrival.coneWidth);
    history.coneSpread = ShortFloat::of(history.coneSpread.value() + kSpreadPerAlpha * drawn.alpha);
    history.bounce = history.bounce + 1;
    history.offGround = 0;
    if (job.settings.regularise) history.noteLobe(drawn.alpha);
    if (!crosses || drawn.alpha > kClearAlpha) history.seesBackdrop = 0;
    if (crosses) history.media = vertex.beyond.bits;
    const bool keepsRival = crosses && isPassedThrough();
    history.passed = ShortFloat::of(keepsRival ? history.passed.value() + arrival.distance : 0.0F);
    if (!keepsRival) history.normal = normal;
    history.shadowsPassGlass = shadowsPassGlass() ? 1 : 0;
    out.send(Path{{arrival.origin(drawn.side), kLargestFloat, direction, path.ray.pixel},
                  {throughput / survival, keepsRival ? path.weight.pdf : scattering.pdf},
                  history});
  }
};

}  // namespace tessera
