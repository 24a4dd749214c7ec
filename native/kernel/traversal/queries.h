// What a traversal looks for. `Opacity` says whether a candidate is solid where the ray meets it.
#pragma once

#include "kernel/traversal/traversal.h"

namespace tessera {

struct AllOpaque {
  template <typename Query>
  HOST_DEVICE bool stops(const Query& /*query*/, const Candidate& /*candidate*/) const {
    return true;
  }
};

/// The best hit so far lives in the output queue, so it costs no registers and needs no parking.
template <typename Opacity>
struct ClosestHit {
  static constexpr bool kHasCameraRays = true;
  /// Of 32. Fewer makes a warp stop too often, and more wastes lanes.
  static constexpr uint32_t kIdleLanesToRefill = 8;

  const RayQueue& rays;
  Hit* hits;
  const Opacity& opacity;
  /// The ray's place in the queue, or kNone.
  uint32_t index = kNone;

  HOST_DEVICE Ray ray() const { return rays.load(unhoisted(index)); }
  HOST_DEVICE void begin() const { hits[index] = {0.0F, 0.0F, kNone, kNone}; }
  HOST_DEVICE void end() const {}

  /// Ties go to the lowest (instance, primitive), so the order of the visits does not matter.
  HOST_DEVICE Verdict consider(const Candidate& candidate) const {
    const Hit hit = candidate.asHit();
    if (candidate.tied) {
      const Hit best = hits[unhoisted(index)];
      if (best.instance != hit.instance ? best.instance < hit.instance : best.primitive < hit.primitive) {
        return Verdict::kIgnore;
      }
    }
    if (!opacity.stops(*this, candidate)) return Verdict::kIgnore;
    hits[unhoisted(index)] = hit;
    return Verdict::kShorten;
  }
};

/// Calls `arrivals.depart(index)` as each ray starts, and `arrivals.arrive(index)` for each that nothing blocks.
template <typename Opacity, typename Arrivals>
struct AnyHit {
  static constexpr bool kHasCameraRays = false;
  /// These rays end sooner, so taking new ones is a larger share of their cost.
  static constexpr uint32_t kIdleLanesToRefill = 12;

  const RayQueue& rays;
  const Arrivals& arrivals;
  const Opacity& opacity;
  /// The ray's place in the queue, or kNone once it is blocked.
  uint32_t index = kNone;

  HOST_DEVICE Ray ray() const { return rays.load(unhoisted(index)); }
  HOST_DEVICE void begin() const { arrivals.depart(index); }
  HOST_DEVICE void end() const { arrivals.arrive(index); }

  HOST_DEVICE Verdict consider(const Candidate& candidate) {
    if (!opacity.stops(*this, candidate)) return Verdict::kIgnore;
    index = kNone;
    return Verdict::kStop;
  }
};

}  // namespace tessera
