// The traversal kernels of a scene with strands, motion, volumes or subsurface scattering.
#pragma once

#include "kernel/traversal/effect_traversal.h"
#include "kernel/volumes/random_walk.h"
#include "kernel/wavefront/trace_kernels.h"

namespace tessera {

// With every effect in them, they fit 128 registers on the H100. Other cards get room to spare, since none may spill.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
constexpr KernelInfo kEffectTraceKernelInfo{.blockThreads = 128, .residentThreads = 512};
#else
constexpr KernelInfo kEffectTraceKernelInfo{.blockThreads = 128, .residentThreads = 384};
#endif

/// What it takes to find a path's time, and to walk it.
struct PathsInFlight {
  PathQueue queue;
  PixelOrder order;
  uint32_t seed;
};

/// A path's closest hit. A path that is walking inside an object takes step after step in its place of the queue.
struct PathHit : ClosestHit<MixedAlphaTest> {
  static constexpr bool kHasCameraRays = false;
  static constexpr bool kSeesGlow = true;
  /// A walk's steps are short and costly to draw, so more lanes wait to draw theirs together.
  static constexpr uint32_t kIdleLanesToRefill = mayUse(Feature::kSubsurface) ? 20 : 6;
  /// A walk then waits for the next round, so that this one does not wait for its longest walk.
  static constexpr uint32_t kStepsPerRound = 16;

  const PathsInFlight& paths;
  /// Of the object that the path walks in, or kNone.
  uint32_t link = kNone;

  /// Not through the read-only path, since a walk writes it.
  HOST_DEVICE Ray ray() const {
    return RayQueue::rayOf(rays.origins[unhoisted(index)], rays.directions[unhoisted(index)]);
  }
  HOST_DEVICE uint32_t onlyLink() const { return mayUse(Feature::kSubsurface) ? link : kNone; }

  HOST_DEVICE void recall() {
    link = RandomWalk::isOn(paths.queue.weights[index]) ? RandomWalk::linkOf(paths.queue.histories[index]) : kNone;
  }

  HOST_DEVICE float time() const {
    if (opacity.meshes.scene.effects.sharp) return kMidShutter;
    return timeOfPath({paths.seed, paths.order.positionAt(ray().pixel), paths.queue.histories[index].sample, 0});
  }

  HOST_DEVICE Verdict consider(Candidate candidate) const {
    if (onlyLink() != kNone) candidate.cutoutSlots = 0;
    return ClosestHit::consider(candidate);
  }

  /// Its ray has ended at this distance. True if it has another now.
  HOST_DEVICE_LARGE bool goesOn(float reached) const {
    if (onlyLink() == kNone) return false;
    Path path{ray(), paths.queue.weights[index], paths.queue.histories[index]};
    RandomWalk walk(path, opacity.meshes.scene.effects, paths.seed);
    const bool isInside = hits[index].instance == kNone;
    if (!isInside) walk.reachSurface(reached);
    const bool walksOn = isInside && walk.scatter();
    paths.queue.store(index, path);
    return walksOn && walk.steps() % kStepsPerRound != 0;
  }
};

struct EffectClosestKernel {
  static constexpr KernelInfo kInfo = kEffectTraceKernelInfo;
  TraceJob job;
  Hit* hits;
  MixedAlphaTest opacity;
  PathsInFlight paths;
  /// Null unless it is to count its work.
  TraversalTally* tally;
  FilmCosts costs;

  HOST_DEVICE void run(Thread thread) const {
    traceQueueWith(job, EffectTraversal(job.top, opacity.meshes.scene.effects),
                   PathHit{{job.rays, hits, opacity}, paths}, thread, MeterIfWanted<FilmCosts>{{tally, costs}});
  }
};

/// Tinted, unless there are no trails.
struct EffectArrivals {
  TintedArrivals tinted;

  HOST_DEVICE bool tints() const { return mayUse(Feature::kTransmission) && tinted.trails != nullptr; }
  HOST_DEVICE void depart(uint32_t index) const { tints() ? tinted.depart(index) : tinted.plain.depart(index); }
  HOST_DEVICE void arrive(uint32_t index) const { tints() ? tinted.arrive(index) : tinted.plain.arrive(index); }
};

/// A volume stops the ray or does not, with the chance of its transmittance.
struct TimedShadow : AnyHit<GlassTestOf<true>, EffectArrivals> {
  static constexpr bool kSeesGlow = false;

  HOST_DEVICE static uint32_t onlyLink() { return kNone; }
  HOST_DEVICE static void recall() {}
  HOST_DEVICE float time() const { return timeOfShadow(ray()); }
  HOST_DEVICE static bool goesOn(float /*reached*/) { return false; }
};

struct EffectShadowKernel {
  static constexpr KernelInfo kInfo = kEffectTraceKernelInfo;
  TraceJob job;
  EffectArrivals arrivals;
  GlassTestOf<true> opacity;
  TraversalTally* tally;

  HOST_DEVICE void run(Thread thread) const {
    const FilmCosts nowhere{};
    traceQueueWith(job, EffectTraversal(job.top, opacity.alpha.meshes.scene.effects),
                   TimedShadow{{job.rays, arrivals, opacity}}, thread, MeterIfWanted<FilmCosts>{{tally, nowhere}});
  }
};

}  // namespace tessera
