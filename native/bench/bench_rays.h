// The benchmark's rays. docs/performance.md describes them.
#pragma once

#include "bench/bench_scene.h"
#include "render/view.h"

namespace tessera {

/// Jittered, in blocks of 8 x 4 pixels.
HostVector<Ray> primaryRays(const View& view, uint32_t samples);

/// A cosine-weighted ray from each hit: compacted, and not sorted.
HostVector<Ray> diffuseRays(BenchScene scene, std::span<const Ray> rays, std::span<const Hit> hits);

/// A ray from each hit to a random point of a level square.
HostVector<Ray> shadowRays(BenchScene scene, std::span<const Ray> rays, std::span<const Hit> hits, Vec3 lightCentre,
                           float lightSide);

}  // namespace tessera
