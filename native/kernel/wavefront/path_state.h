// What the wavefront's kernels hand to each other.
#pragma once

#include "kernel/base/packing.h"
#include "kernel/lights/light_records.h"
#include "kernel/traversal/trace_queue.h"
#include "kernel/wavefront/film.h"

namespace tessera {

struct alignas(16) PathWeight {
  Vec3 throughput;
  /// The density with which the ray's direction was drawn, per steradian. `LightSample::kCertain` if it has no rival.
  float pdf;
};

struct alignas(16) PathHistory {
  /// The least roughness after a diffuse bounce, when regularising.
  static constexpr float kRegularRoughness = 0.35F;

  /// The ray cone: its width at the ray's origin, and its growth per metre.
  ShortFloat coneWidth, coneSpread;
  /// Of the vertex whose light sample the ray competes with: how far behind the ray's origin it lies, if the path has
  /// passed through glass since, and its packed normal.
  ShortFloat passed;
  uint16_t normal;
  uint32_t sample : 20;
  /// Scattering events so far.
  uint32_t bounce : 12;
  /// A MediumStack.
  uint32_t media : 24;
  /// The roughest lobe so far, in fifteenths of kRegularRoughness.
  uint32_t roughest : 4;
  /// It comes from the camera, through clear glass at most.
  uint32_t seesBackdrop : 1;
  uint32_t offGround : 1;
  uint32_t shadowsPassGlass : 1;
  uint32_t hasWavelength : 1;

  HOST_DEVICE float leastRoughness() const { return static_cast<float>(roughest) * (kRegularRoughness / 15.0F); }

  HOST_DEVICE void noteLobe(float alpha) {
    roughest =
        greater<uint32_t>(roughest, static_cast<uint32_t>(lesser(sqrtf(alpha) * (15.0F / kRegularRoughness), 15.0F)));
  }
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

/// What a pixel gains if a shadow ray gets through.
struct alignas(16) PendingLight {
  /// On `pixel`: it gains a sample of transparency, and no light.
  static constexpr uint32_t kMiss = 1U << 31;

  Vec3 radiance;
  uint32_t pixel;

  HOST_DEVICE static PendingLight miss(uint32_t pixel) { return {splat(1.0F), pixel | kMiss}; }
  HOST_DEVICE bool isMiss() const { return pixel >= kMiss; }
  HOST_DEVICE void putOn(const FilmView& film) const {
    isMiss() ? film.addMiss(pixel - kMiss) : film.add(pixel, radiance);
  }
};

struct ShadowQueue {
  struct Item {
    Ray ray;
    PendingLight light;
  };
  RayQueue rays;
  PendingLight* lights;

  HOST_DEVICE void store(uint32_t index, const Item& item) const {
    rays.store(index, item.ray);
    lights[index] = item.light;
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
