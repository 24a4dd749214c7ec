#pragma once

#include "kernel/volumes/black_body.h"
#include "kernel/volumes/tracking.h"
#include "kernel/wavefront/effect_vertex.h"
#include "kernel/wavefront/escape.h"
#include "kernel/wavefront/gatherer.h"
#include "kernel/wavefront/scatterer.h"

namespace tessera {

/// The layered shading kernel, with hair, motion, subsurface scattering, volumes and fog.
struct ShadeEffectsKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 128, .residentThreads = 256};
  /// As in Guide. They also bound the filter's reach, and hair has fine detail.
  static constexpr uint32_t kHairPatience = 1, kSmokePatience = 7;
  /// White fog is about as bright as the sky, whose own guide is a quarter.
  static constexpr float kFogGuideAlbedo = 0.25F;

  ShadingJob job;
  /// In fog, they take the place of the job's.
  GuideWriter fogGuides;

  HOST_DEVICE void run(Thread thread) const {
    job.forEachPath(thread,
                    [&](const Path& path, const Hit& hit, ShadingWriters& out) INLINED { shade(path, hit, out); });
  }

  HOST_DEVICE_LARGE void shade(Path path, const Hit& hit, ShadingWriters& out) const {
    const bool missed = hit.instance == kNone;
    const bool walked = RandomWalk::isOn(path.weight);
    if (walked && missed) {
      if (largest(path.weight.throughput) > 0.0F) out.send(path);
      return;
    }
    if (walked) RandomWalk::end(path);
    out.time = job.timeOf(path);

    EffectArrival met{};
    if (!missed) met = EffectArrival::of(job.scene, path, hit, out.time);
    if (job.settings.fog.isPresent()) noteThroughFog(path, missed, met);
    const float fogDistance = walked ? kLargestFloat : distanceInFog(path);
    const bool inFog = job.settings.fog.isPresent() && fogDistance < (missed ? kLargestFloat : met.arrival.distance);
    if (missed && !inFog) return Escape{job, path}.run(out);
    if (inFog) {
      passTo(path, fogDistance, missed ? absorptionAround(path) : Gatherer{job}.absorptionBefore(path, met.arrival));
      met = EffectArrival::inMedium(path, fogDistance, nullptr, nullptr);
    }
    if (!inFog && isA<GeometryKind::kVolume>(met.kind) && hit.v > 0.0F) return passSpeck(path, met.arrival, hit.v, out);
    scatterAt(path, met, hit.primitive, walked && met.arrival.surface.material->layers.medium == 0, out);
  }

  HOST_DEVICE float distanceInFog(const Path& path) const {
    // The ground reflects the scene alone.
    if (!job.settings.fog.isPresent() || path.history.offGround != 0) return kLargestFloat;
    // After a glowing speck, the bounce's own number has been used.
    const float u = path.history.passed.bits == 0 ? job.samplerOf(path).aside().point(Decision::kOnce).x
                                                  : toUnitFloat(hashOf(path.ray, 0));
    return job.settings.fog.drawDistance(path.ray, u);
  }

  HOST_DEVICE Vec3 absorptionAround(const Path& path) const {
    return job.scene.media[MediumStack{path.history.media}.top()].absorption;
  }

  /// What a path gains and loses on its way to a point that lies on no surface.
  HOST_DEVICE void passTo(Path& path, float distance, Vec3 absorption) const {
    job.collectLamps(path, distance);
    if (mayUse(Feature::kSolids))
      path.weight.throughput = path.weight.throughput * transmittance(absorption * distance);
  }

  HOST_DEVICE void passSpeck(Path path, const Arrival& arrival, float heat, ShadingWriters& out) const {
    const MaterialEffects& fire = effectsOf(job.scene, arrival.surface.material);
    passTo(path, arrival.distance, absorptionAround(path));
    job.collect(path, blackBodyColor(heat * fire.temperature) * (fire.glow / kSpecksPerSide));
    // The very same ray would meet this speck for ever.
    if (largest(absolute(arrival.surface.position - path.ray.origin)) == 0.0F) return;
    path.ray.origin = arrival.surface.position;
    path.history.coneWidth = ShortFloat::of(arrival.coneWidth);
    path.history.passed = ShortFloat::of(path.history.passed.value() + arrival.distance);
    out.send(path);
  }

  /// Going under a surface, walking and coming out again count as one event.
  HOST_DEVICE void scatterAt(Path& path, EffectArrival& met, uint32_t primitive, bool emerges,
                             ShadingWriters& out) const {
    Arrival& arrival = met.arrival;
    const bool inFog = mayUse(Feature::kVolumes) && arrival.surface.material == nullptr;
    bool unlit = false;
    if (emerges) {
      arrival.frontCosine = arrival.frontCosine > 0.0F ? -1.0F : 1.0F;
      arrival.wo = arrival.facing(arrival.surface.normal);
    } else if (!inFog) {
      unlit = Gatherer{job}.gather(path, arrival, primitive, true);
    }
    if (!emerges && !unlit && path.history.bounce >= job.settings.mostEvents()) return;

    const Sampler sampler = job.samplerOf(path);
    const VertexBits random = (emerges ? sampler.aside() : sampler).atVertex();
    EffectVertex from{};
    if (inFog) {
      from = EffectVertex::ofSpeck(path, job.settings.fog.albedo, job.settings.fog.anisotropy);
    } else {
      const MaterialReader reader = arrival.reader(random.dither());
      if (unlit) return job.collect(path, reader.baseColor());
      from = vertexOf(path, met, reader, emerges);
    }
    if (emerges) path.history.bounce = path.history.bounce - 1;
    job.control->shadingTally.scatterings.note();
    Departures departures{job, out, met, from, out.time};
    Scatterer<AnyBsdf, Departures>{job, path, arrival, from.vertex}.run(random, departures);
  }

  HOST_DEVICE EffectVertex vertexOf(Path& path, const EffectArrival& met, const MaterialReader& reader,
                                    bool emerges) const {
    const Material* material = met.arrival.surface.material;
    const bool onStrand = isA<GeometryKind::kStrands>(met.kind);
    const bool inVolume = isA<GeometryKind::kVolume>(met.kind);
    if (!inVolume && !(onStrand && effectsOf(job.scene, material).hair))
      return EffectVertex::ofSurface(path, {job, met.arrival, reader, !onStrand}, met.kind, emerges);
    const MaterialEffects& effects = effectsOf(job.scene, material);
    const MaterialValues values = reader.values();
    noteHaze(path, met.arrival, apparentColor(effects, met.kind, values.baseColor),
             inVolume ? kSmokePatience : kHairPatience);
    return inVolume ? EffectVertex::ofSpeck(path, values.baseColor, effects.anisotropy)
                    : EffectVertex::ofFibre(path, met, values, effects);
  }

  HOST_DEVICE void noteHaze(const Path& path, const Arrival& arrival, Vec3 albedo, uint32_t patience) const {
    if (!job.guides.wants(path.history.bounce, path.history.sample)) return;
    job.guides.addAlbedo(path.ray.pixel, albedo, false);
    if (path.history.sample == 0) job.guides.setHaze(path.ray.pixel, arrival.surface.position, arrival.wo, patience);
  }

  /// Of what lies behind the fog, whether this path gets there or not: guides with noise would keep it in the picture.
  HOST_DEVICE_LARGE void noteThroughFog(const Path& path, bool missed, const EffectArrival& met) const {
    if (!fogGuides.wants(path.history.bounce, path.history.sample) || path.history.passed.bits != 0) return;
    const Fog& fog = job.settings.fog;
    const Surface& surface = met.arrival.surface;
    Ray ray = path.ray;
    if (!missed) ray.tMax = met.arrival.distance;
    const Escape escape{job, path};
    const Vec3 albedo = missed ? escape.albedoOf(escape.fromAfar().radiance) : met.arrival.reader(0.0F).baseColor();
    const float clear = fog.transmittanceAlong(ray);
    fogGuides.addAlbedo(ray.pixel, mix(fog.albedo * kFogGuideAlbedo, albedo, clear),
                        missed ? clear * largest(albedo) > 1.0F : surface.material->emits());
    if (path.history.sample != 0) return;
    if (missed || !(hasTriangles(met.kind) || met.kind == GeometryKind::kCloud)) {
      fogGuides.setHaze(ray.pixel, missed ? scaleAdd(ray.direction, 1.0F / fog.density, ray.origin) : surface.position,
                        -ray.direction, kSmokePatience);
    } else {
      fogGuides.setSurface(ray.pixel, surface.position, surface.normal, met.arrival.facing(surface.smoothNormal()),
                           kSmokePatience);
    }
  }
};

}  // namespace tessera
