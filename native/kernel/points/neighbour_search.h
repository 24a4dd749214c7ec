// How a warp finds nearest neighbours, a point in each lane, until the points or the launch's time run out.
#pragma once

#include "kernel/points/search_kernels.h"

namespace tessera {

template <typename Queue>
class NeighbourSearch {
 public:
  HOST_DEVICE NeighbourSearch(const SearchPass& job, Thread thread)
      : job_(job),
        thread_(thread),
        place_(thread.index),
        steps_(job.stepsPerClockCheck),
        walk_(job.tree),
        queue_(job.neighbours) {}

  HOST_DEVICE void run() {
    if (thread_.index >= job_.lanes || lanesWhere(job_.items.clock->halted()) != 0) return;
    for (bool mayResume = true;;) {
      if (!startNextOfRun()) {
        mayResume = mayResume && resume();
        if (!mayResume && !startRun()) return;
      }
      const bool ended = walk();
      if (query_ != kNone) queue_.putIn(room());
      if (!ended) return park();
      if (query_ != kNone) report();
    }
  }

 private:
  HOST_DEVICE uint32_t own() const { return job_.firstPoint + query_ * job_.stride; }
  HOST_DEVICE QueueRoom room() const {
    return QueueRoom::of(job_.rooms, place_, QueueRoom::entriesFor(job_.neighbours));
  }

  /// Takes up the next warp's worth of parked searches. The last launch may have had more threads than this one.
  HOST_DEVICE bool resume() {
    for (; place_ < job_.lanes; place_ += thread_.count) {
      ParkedSearch& parked = job_.parking[place_];
      query_ = parked.queryPlusOne - 1;
      if (query_ != kNone) {
        parked.queryPlusOne = 0;
        walk_.resume(parked.walk);
        queue_.takeFrom(room());
      }
      if (lanesWhere(query_ != kNone) != 0) return true;
    }
    place_ = thread_.index;
    return false;
  }

  HOST_DEVICE void park() const {
    job_.parking[place_] = {walk_.state(), query_ + 1};
    job_.items.clock->halt(job_.items.step);
  }

  HOST_DEVICE bool startRun() {
    const uint32_t first = fromFirstLane(laneIndex() == 0 ? fetchAdd(job_.items.cursor, kWarpLanes * kItemsPerRun) : 0);
    start(first + laneIndex());
    return first < job_.queries;
  }

  HOST_DEVICE bool startNextOfRun() {
    if ((query_ + 1) % kItemsPerRun == 0) return false;
    start(query_ + 1);
    return true;
  }

  /// The points beside it on the curve come first, so the walk starts with a reach that is nearly the last.
  HOST_DEVICE void start(uint32_t query) {
    query_ = query < job_.queries ? query : kNone;
    if (query_ == kNone) return;
    queue_.clear(room());
    const Vec3 centre = positionOf(job_.points + own());
    for (uint32_t turn = 0; turn < 2 * job_.neighbours; ++turn) {
      const uint32_t point = turn % 2 == 0 ? own() + 1 + turn / 2 : own() - 1 - turn / 2;
      if (point < job_.count) offer(centre, point);
    }
    if (job_.neighbours > 0) walk_.start();
  }

  HOST_DEVICE void offer(Vec3 centre, uint32_t point) {
    const float square = squaredDistance(centre, positionOf(job_.points + point));
    if (square < queue_.squaredReach()) queue_.admit({square, point});
  }

  /// False if the time runs out first.
  HOST_DEVICE bool walk() {
    const Vec3 centre = query_ != kNone ? positionOf(job_.points + own()) : Vec3{};
    const uint32_t firstOffered = own() - job_.neighbours;
    while (lanesWhere(walk_.walking()) != 0) {
      if (steps_-- == 0) {
        if (lanesWhere(job_.items.clock->expired()) != 0) return false;
        steps_ = job_.stepsPerClockCheck;
      }
      if (!walk_.walking()) continue;
      walk_.step(centre, queue_.squaredReach(), [&](uint32_t point) INLINED {
        if (point - firstOffered > 2 * job_.neighbours) offer(centre, point);
      });
    }
    return true;
  }

  HOST_DEVICE void report() const {
    if (job_.lists == nullptr) {
      uint32_t& surfel = job_.points[own()].surfel;
      surfel = Neighbourhood(job_.points, own(), room(), job_.neighbours).surfel(surfel, job_.usual);
      return;
    }
    for (uint32_t entry = 0; entry < job_.neighbours; ++entry)
      job_.lists[size_t{query_} * job_.neighbours + entry] = room()[entry];
  }

  const SearchPass& job_;
  Thread thread_;
  /// In the parking and the rooms.
  uint32_t place_;
  uint32_t query_ = kNone;
  /// Counts down to the next look at the clock.
  uint32_t steps_;
  NearbyWalk walk_;
  Queue queue_;
};

template <typename Queue, uint32_t ResidentThreads>
KERNEL_BODY void SearchKernel<Queue, ResidentThreads>::run(Thread thread) const {
  NeighbourSearch<Queue>(*this, Queue::seat(thread)).run();
}

}  // namespace tessera
