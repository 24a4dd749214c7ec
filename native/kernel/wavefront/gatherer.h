#pragma once

#include "kernel/wavefront/shading_job.h"

namespace tessera {

/// Collects the light that a path meets on its way to a hit, and there.
struct Gatherer {
  const ShadingJob& job;

  /// Dims the path by the solid that it has come through, if `layered`. Returns whether its material is unlit.
  HOST_DEVICE bool gather(Path& path, const Arrival& arrival, uint32_t primitive, bool layered) const {
    const Material& material = *arrival.surface.material;
    job.collectLamps(path, arrival.distance);
    if (layered && mayUse(Feature::kSolids))
      path.weight.throughput =
          path.weight.throughput * transmittance(absorptionBefore(path, arrival) * arrival.distance);
    const bool unlit = layered && mayUse(Feature::kUnlit) && material.layers.unlit;
    if (!unlit && material.emits()) collectEmission(path, arrival, primitive);
    return unlit;
  }

  /// On the way out of a solid it is that solid's own, also for a path that started inside.
  HOST_DEVICE Vec3 absorptionBefore(const Path& path, const Arrival& arrival) const {
    const MaterialLayers& layers = arrival.surface.material->layers;
    const uint32_t inside = MediumStack{path.history.media}.top();
    const bool leaving = layers.medium != 0 && arrival.frontCosine < 0.0F && (inside == layers.medium || inside == 0);
    return leaving ? layers.absorption : job.scene.media[inside].absorption;
  }

  /// Reads the finest level, as light samples do: MIS needs both to see the same light.
  HOST_DEVICE void collectEmission(const Path& path, const Arrival& arrival, uint32_t primitive) const {
    const Vec3 radiance = MaterialReader(arrival.surface, 0.0F, 0.0F).emission(arrival.frontCosine);
    if (!(largest(radiance) > 0.0F)) return;
    const bool hasRival = path.weight.pdf != LightSample::kCertain;
    job.collect(path, hasRival ? job.rivalOf(path).fromEmitter(arrival.surface, primitive, radiance) : radiance);
    if (job.guides.wants(path.history.bounce, path.history.sample)) job.guides.addAlbedo(path.ray.pixel, {}, true);
  }
};

}  // namespace tessera
