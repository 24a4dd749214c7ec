#pragma once

#include "kernel/wavefront/escape.h"
#include "kernel/wavefront/gatherer.h"
#include "kernel/wavefront/scatterer.h"

namespace tessera {

// With three blocks' share of the registers, it would spill on the newest cards.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ <= 900
constexpr uint32_t kLayeredResidentThreads = 384;
#else
constexpr uint32_t kLayeredResidentThreads = 256;
#endif

/// Collects the light that each path has met, and queues its shadow ray and its next ray.
template <Materials Kind>
struct LightKernel {
  static constexpr bool kLayered = Kind == Materials::kLayered;
  static constexpr KernelInfo kInfo{.blockThreads = 128, .residentThreads = kLayered ? kLayeredResidentThreads : 512};

  ShadingJob job;

  HOST_DEVICE void run(Thread thread) const {
    job.forEachPath(thread, [&](const Path& path, const Hit& hit, ShadingWriters& out) INLINED {
      if (hit.instance == kNone) return Escape{job, path}.run(out);
      shade(path, hit, out);
    });
  }

  HOST_DEVICE void shade(Path path, const Hit& hit, ShadingWriters& out) const {
    const Arrival arrival = kLayered ? Arrival::of(job.scene, path, hit) : Arrival::onMesh(job.scene, path, hit);
    const bool unlit = Gatherer{job}.gather(path, arrival, hit.primitive, kLayered);
    if (!unlit && path.history.bounce >= job.settings.mostEvents()) return;

    const VertexBits random = job.samplerOf(path).atVertex();
    const MaterialReader reader = arrival.reader(kLayered ? random.dither() : random.roulette.unit().y);
    if (unlit) return job.collect(path, reader.baseColor());

    job.control->shadingTally.scatterings.note();
    const VertexMaker maker{job, arrival, reader};
    if constexpr (kLayered) {
      const Vertex<LayeredBsdf> vertex =
          maker.layered(path, [](MaterialValues& /*material*/, LayerValues& /*layers*/) {});
      Scatterer<LayeredBsdf>{job, path, arrival, vertex}.run(random, out);
    } else {
      const Vertex<BasicBsdf> vertex = maker.basic(path);
      Scatterer<BasicBsdf>{job, path, arrival, vertex}.run(random, out);
    }
  }
};

using ShadeKernel = LightKernel<Materials::kBasic>;
using ShadeLayeredKernel = LightKernel<Materials::kLayered>;

}  // namespace tessera
