// What a traversal kernel counts of its own work.
#pragma once

#include "kernel/base/tally.h"

namespace tessera {

/// The kernels that do nearly all the tracing count nothing: they have no registers to spare.
struct NoMeter {
  HOST_DEVICE void startedRay() const {}
  HOST_DEVICE void stepped() const {}
  HOST_DEVICE void visitedNode() const {}
  HOST_DEVICE void testedShape() const {}
  template <typename Query>
  HOST_DEVICE void leftRay(const Query& /*query*/) const {}
};

/// Keeps a tally, and tells `costs.add(query, cost)` of each ray's node visits and shape tests as it ends or parks.
template <typename Costs>
struct Meter {
  TraversalTally* tally;
  const Costs& costs;
  uint32_t cost = 0;

  HOST_DEVICE void startedRay() const { tally->rays.note(); }
  HOST_DEVICE void stepped() const { tally->steps.note(); }

  HOST_DEVICE void visitedNode() {
    tally->nodes.note();
    ++cost;
  }

  HOST_DEVICE void testedShape() {
    tally->shapes.note();
    ++cost;
  }

  template <typename Query>
  HOST_DEVICE void leftRay(const Query& query) {
    costs.add(query, cost);
    cost = 0;
  }
};

/// For kernels with registers to spare, which need no metering twin. They count while they are given a tally.
template <typename Costs>
struct MeterIfWanted : Meter<Costs> {
  HOST_DEVICE void startedRay() const {
    if (this->tally != nullptr) Meter<Costs>::startedRay();
  }
  HOST_DEVICE void stepped() const {
    if (this->tally != nullptr) Meter<Costs>::stepped();
  }
  HOST_DEVICE void visitedNode() {
    if (this->tally != nullptr) Meter<Costs>::visitedNode();
  }
  HOST_DEVICE void testedShape() {
    if (this->tally != nullptr) Meter<Costs>::testedShape();
  }
};

}  // namespace tessera
