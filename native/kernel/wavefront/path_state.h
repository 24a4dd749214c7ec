// What the wavefront's kernels hand to each other.
#pragma once

#include "kernel/traversal/trace_queue.h"

namespace tessera {

struct alignas(16) PathWeight {
  Vec3 throughput;
  /// The density with which the ray's direction was drawn, per steradian.
  float pdf;
};

struct alignas(16) PathHistory {
  /// The ray cone: its width at the ray's origin, and its growth per metre.
  float coneWidth, coneSpread;
  uint32_t sample;
  /// Scattering events so far.
  uint16_t bounce;
  /// The widest lobe so far: its GGX alpha, with 65,535 for 1.
  uint16_t widestLobe;
};

struct Path {
  Ray ray;
  PathWeight weight;
  PathHistory history;
};

struct PathQueue {
  using Item = Path;
  RayQueue rays;
  PathWeight* weights;
  PathHistory* histories;

  HOST_DEVICE Path load(uint32_t index) const {
    return {rays.load(index), loadConstant(weights + index), loadConstant(histories + index)};
  }

  HOST_DEVICE void store(uint32_t index, const Path& path) const {
    rays.store(index, path.ray);
    weights[index] = path.weight;
    histories[index] = path.history;
  }
};

/// The light that a pixel gains if a shadow ray gets through.
struct alignas(16) PendingLight {
  Vec3 radiance;
  uint32_t pixel;
};

struct ShadowQueue {
  struct Item {
    Ray ray;
    Vec3 radiance;
  };
  RayQueue rays;
  PendingLight* lights;

  HOST_DEVICE void store(uint32_t index, const Item& item) const {
    rays.store(index, item.ray);
    lights[index] = {item.radiance, item.ray.pixel};
  }
};

/// A counter that all threads add to. It fills a cache line, or every read of a neighbour would queue behind them.
struct BusyCounter {
  uint32_t value;
  uint32_t padding[31];
};

/// The wavefront's counters. They live on the device, so a launch runs many rounds with no word from the host.
struct WavefrontControl {
  /// What shading has queued in this round.
  BusyCounter survivors, shadowRays;
  BusyCounter pathCursor, shadeCursor, shadowCursor;
  LaunchClock clock;
  /// Where the launch's tile must end, if the deadline has not ended it sooner.
  uint64_t endItem;
  /// Work items (a sample of a pixel) started so far.
  uint64_t startedItems;
  /// Queued in earlier rounds.
  uint64_t earlierPaths, earlierShadowRays;
  /// Rounds that had a path.
  uint64_t rounds;
  /// This round's paths: the survivors of the last round, and then `newPaths` from the camera.
  uint32_t paths, newPaths;
  /// Stays zero.
  BusyCounter nothing;
  TraversalTally closestTally, shadowTally;
  ShadingTally shadingTally;
};

}  // namespace tessera
