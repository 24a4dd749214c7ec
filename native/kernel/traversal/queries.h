// What a traversal looks for. `Opacity` says whether a candidate is solid where the ray meets it.
#pragma once

#include "kernel/traversal/traversal.h"

namespace tessera {

struct AllOpaque {
  template <typename Query, typename Shape>
  HOST_DEVICE bool stops(const Query& /*query*/, const Candidate<Shape>& /*candidate*/) const {
    return true;
  }
};

/// The best hit so far lives in the output queue, so it costs no registers and needs no parking.
template <typename Opacity>
struct ClosestHit {
  const RayQueue& rays;
  Hit* hits;
  const Opacity& opacity;
  /// The ray's place in the queue, or kNone.
  uint32_t index = kNone;

  HOST_DEVICE Ray ray() const { return rays.load(index); }
  HOST_DEVICE void begin() const { hits[index] = {0.0F, 0.0F, kNone, kNone}; }
  HOST_DEVICE void end() const {}

  /// Ties go to the lowest (instance, primitive), so the order of the visits does not matter.
  template <typename Shape>
  HOST_DEVICE Verdict consider(const Candidate<Shape>& candidate) const {
    const Hit hit{candidate.hit.u, candidate.hit.v, Shape::primitive(candidate.shape),
                  loadConstant(&candidate.link->instance)};
    if (candidate.tied) {
      const Hit best = hits[index];
      if (best.instance != hit.instance ? best.instance < hit.instance : best.primitive < hit.primitive) {
        return Verdict::kIgnore;
      }
    }
    if (!opacity.stops(*this, candidate)) return Verdict::kIgnore;
    hits[index] = hit;
    return Verdict::kShorten;
  }
};

/// Calls `arrivals.arrive(index)` for each ray that nothing blocks.
template <typename Opacity, typename Arrivals>
struct AnyHit {
  const RayQueue& rays;
  const Arrivals& arrivals;
  const Opacity& opacity;
  /// The ray's place in the queue, or kNone once it is blocked.
  uint32_t index = kNone;

  HOST_DEVICE Ray ray() const { return rays.load(index); }
  HOST_DEVICE void begin() const {}
  HOST_DEVICE void end() const { arrivals.arrive(index); }

  template <typename Shape>
  HOST_DEVICE Verdict consider(const Candidate<Shape>& candidate) {
    if (!opacity.stops(*this, candidate)) return Verdict::kIgnore;
    index = kNone;
    return Verdict::kStop;
  }
};

}  // namespace tessera
