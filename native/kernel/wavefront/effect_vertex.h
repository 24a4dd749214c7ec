// The vertices of a scene with effects, and how rays leave them.
#pragma once

#include "kernel/bsdf/any_bsdf.h"
#include "kernel/shading/effect_material.h"
#include "kernel/volumes/random_walk.h"
#include "kernel/wavefront/effect_arrival.h"
#include "kernel/wavefront/vertex.h"

namespace tessera {

struct EffectVertex {
  Vertex<AnyBsdf> vertex;
  /// A ray that leaves along this, and not against it, starts a walk with that colour. Zero if none does.
  Vec3 inwards{}, walkColor{};

  /// One with no sides, whose frame's z is as AnyBsdf wants it.
  HOST_DEVICE static EffectVertex allRound(const Path& path, const Frame& frame, const AnyBsdf& bsdf) {
    return {{frame.z, frame, bsdf, false, true, {path.history.media}}};
  }

  HOST_DEVICE static EffectVertex ofSpeck(const Path& path, Vec3 albedo, float anisotropy) {
    return allRound(path, Frame::around(path.ray.direction),
                    {.kind = AnyBsdf::kSpeck, .phase = {anisotropy}, .albedo = albedo});
  }

  HOST_DEVICE_LARGE static EffectVertex ofFibre(const Path& path, const EffectArrival& met,
                                                const MaterialValues& material, const MaterialEffects& hair) {
    // Hair's scales move its first highlight towards the root.
    const Vec3 along = -met.fibre.tangent;
    const Vec3 wo = met.arrival.wo;
    const Vec3 aside = toPolar(cross(along, wo), Frame::around(along).y).direction;
    const Frame frame{cross(aside, along), aside, along};
    const Vec3 normal = frame.toLocal(met.arrival.surface.normal);
    const float offset = clamp(toPolar({normal.x, normal.y, 0.0F}, {}).direction.y, -1.0F, 1.0F);
    const float roughness = greater(material.roughness, path.history.leastRoughness());
    const HairValues values{absorptionOf(hair, material.baseColor), roughness, hair.radialRoughness, material.ior,
                            hair.cuticleTilt};
    return allRound(path, frame,
                    {.kind = AnyBsdf::kFibre,
                     .fibre = {values, clamp(dot(wo, along), -1.0F, 1.0F), offset},
                     .alpha = greater(squared(roughness), 0.02F)});
  }

  /// Where a walk `emerges`, the surface is white and matte: the walk has given the colour.
  HOST_DEVICE_LARGE static EffectVertex ofSurface(Path& path, const VertexMaker& maker, GeometryKind kind,
                                                  bool emerges) {
    const Surface& surface = maker.arrival.surface;
    const MaterialLayers& factors = surface.material->layers;
    Vec3 inwards{};
    Vec3 color{};
    const Vertex<LayeredBsdf> made = maker.layered(path, [&](MaterialValues& material, LayerValues& layers) {
      if (!mayUse(Feature::kSubsurface) || !(emerges || factors.scatters)) return;
      if (emerges) {
        material = {splat(1.0F), 0.0F, 1.0F, 0.0F, splat(1.0F), material.ior};
        layers = {};
        return;
      }
      const MaterialEffects& inside = effectsOf(maker.job.scene, surface.material);
      if (!hasTriangles(kind) || largest(inside.subsurfaceRadius) < kShortestWalk * surface.clearance) {
        material.baseColor = apparentColor(inside, kind, material.baseColor);
      } else if (factors.medium != 0) {
        inwards = -surface.normal;
        color = inside.subsurfaceColor;
      } else {
        inwards = -maker.plane();
        color = inside.subsurfaceColor * material.baseColor;
        layers.diffuseTransmission = inside.subsurface;
        layers.diffuseTransmissionColor = splat(1.0F);
      }
    });
    const bool swallows = dot(inwards, made.plane) < 0.0F;
    // Shadow rays stop at a strand and at a solid that scatters, so neither counts as glass.
    return {{made.plane,
             made.frame,
             {AnyBsdf::kSurface, made.bsdf},
             made.isGlass && !factors.scatters && maker.hasInside,
             made.isTwoSided && !swallows,
             made.beyond,
             swallows},
            inwards,
            color};
  }

 private:
  /// In clearances. A shorter one would be lost in rounding, and looks no different from a matte surface.
  static constexpr float kShortestWalk = 16;
};

/// Stands in for ShadingWriters, and does to the rays what their vertex asks.
struct Departures {
  const ShadingJob& job;
  ShadingWriters& out;
  const EffectArrival& met;
  const EffectVertex& from;
  float time;

  HOST_DEVICE void send(ShadowQueue::Item shadow) const {
    Ray& ray = shadow.ray;
    // From the inner side of a solid that scatters, only a walk goes back in.
    if (mayUse(Feature::kSubsurface) && from.vertex.isTwoSided && dot(ray.direction, from.inwards) > 0.0F) return;
    if (from.vertex.bsdf.isFibre()) {
      const Vec3 exit = met.fibre.exitTowards(ray.direction);
      if (ray.tMax == LightSample::kAlmost) ray.direction = ray.direction - (exit - ray.origin);
      ray.origin = exit;
    }
    if (job.settings.fog.isPresent())
      shadow.light.radiance = shadow.light.radiance * job.settings.fog.transmittanceAlong(ray);
    out.send(shadow);
  }

  HOST_DEVICE void send(Path path) const {
    if (from.vertex.bsdf.isFibre()) path.ray.origin = met.fibre.exitTowards(path.ray.direction);
    if (mayUse(Feature::kSubsurface) && dot(path.ray.direction, from.inwards) > 0.0F) {
      const SceneView& scene = job.scene;
      const Surface& surface = met.arrival.surface;
      RandomWalk::begin(path, scene.effects, job.settings.seed,
                        static_cast<uint32_t>(surface.material - scene.materials),
                        scene.effects.instances[surface.instance - scene.instances].linkNode, from.walkColor);
    }
    out.send(path);
  }
};

}  // namespace tessera
