// The K nearest points that a search has met. Each kind of queue can be put in a room, and taken out again.
#pragma once

#include "kernel/base/warp.h"

namespace tessera {

constexpr uint32_t kUsualNeighbours = 16, kMostNeighbours = 64;

/// As it starts, it is one that has not been found.
struct alignas(8) Neighbour {
  float squaredDistance = kLargestFloat;
  uint32_t point = kNone;
};

/// One lane's K entries in memory, between those of the warp's other lanes.
struct QueueRoom {
  Neighbour* first;

  /// A CPU's threads get a few cache lines each.
  HOST_DEVICE static uint32_t entriesFor(uint32_t neighbours) { return greater(neighbours, 16U); }

  HOST_DEVICE static QueueRoom of(Neighbour* rooms, uint32_t lane, uint32_t entries) {
    return {rooms + (lane / kWarpLanes * kWarpLanes * entries + lane % kWarpLanes)};
  }
  HOST_DEVICE Neighbour& operator[](uint32_t entry) const { return first[size_t{entry} * kWarpLanes]; }
};

/// In registers, and sorted from the furthest down.
template <uint32_t Capacity>
class RegisterQueue {
 public:
  static constexpr uint32_t kBlockThreads = 128;
  HOST_DEVICE static Thread seat(Thread thread) { return thread; }

  HOST_DEVICE explicit RegisterQueue(uint32_t size) : size_(size) {}

  HOST_DEVICE void clear(QueueRoom /*room*/) {
    fill([](uint32_t /*entry*/) { return Neighbour{}; });
  }
  HOST_DEVICE void takeFrom(QueueRoom room) {
    fill([=](uint32_t entry) { return room[entry]; });
  }
  HOST_DEVICE void putIn(QueueRoom room) const {
    UNROLL
    for (uint32_t entry = 0; entry < Capacity; ++entry) {
      if (entry < size_) room[entry] = {distances_[entry], points_[entry]};
    }
  }

  HOST_DEVICE float squaredReach() const { return distances_[0]; }

  /// It is within reach, and takes the furthest one's place.
  HOST_DEVICE void admit(Neighbour found) {
    UNROLL
    for (uint32_t entry = 0; entry < Capacity; ++entry) {
      const uint32_t kept = select(found.squaredDistance < distances_[entry], found.point, points_[entry]);
      points_[entry] = select(found.squaredDistance < distances_[entry + 1], points_[entry + 1], kept);
      distances_[entry] = greater(distances_[entry + 1], lesser(found.squaredDistance, distances_[entry]));
    }
  }

 private:
  /// Entries past its size are nearer than anything, so they never move.
  template <typename Source>
  HOST_DEVICE void fill(Source source) {
    UNROLL
    for (uint32_t entry = 0; entry <= Capacity; ++entry) {
      const Neighbour held = entry < Capacity && entry < size_ ? source(entry) : Neighbour{-1.0F, kNone};
      distances_[entry] = held.squaredDistance;
      points_[entry] = held.point;
    }
  }

  uint32_t size_;
  float distances_[Capacity + 1]{};
  uint32_t points_[Capacity + 1]{};
};

/// A heap with the furthest on top, which never leaves its room.
class GlobalQueue {
 public:
  static constexpr uint32_t kBlockThreads = 128;
  HOST_DEVICE static Thread seat(Thread thread) { return thread; }

  HOST_DEVICE explicit GlobalQueue(uint32_t size) : size_(size) {}

  HOST_DEVICE void clear(QueueRoom room) {
    for (uint32_t entry = 0; entry < size_; ++entry) room[entry] = {};
    takeFrom(room);
  }
  HOST_DEVICE void takeFrom(QueueRoom room) {
    heap_ = room;
    squaredReach_ = room[0].squaredDistance;
  }
  HOST_DEVICE void putIn(QueueRoom /*room*/) const {}

  HOST_DEVICE uint32_t size() const { return size_; }
  HOST_DEVICE float squaredReach() const { return squaredReach_; }

  HOST_DEVICE void admit(Neighbour found) {
    uint32_t entry = 0;
    for (uint32_t left = 1; left < size_; left = 2 * entry + 1) {
      const uint32_t right = lesser(left + 1, size_ - 1);
      const uint32_t child = select(heap_[right].squaredDistance > heap_[left].squaredDistance, right, left);
      const Neighbour further = heap_[child];
      if (!(further.squaredDistance > found.squaredDistance)) break;
      heap_[entry] = further;
      entry = child;
    }
    heap_[entry] = found;
    squaredReach_ = heap_[0].squaredDistance;
  }

 private:
  QueueRoom heap_{};
  uint32_t size_;
  float squaredReach_ = 0;
};

/// The same heap in a block's shared memory.
template <uint32_t Capacity>
class SharedQueue {
 public:
  static constexpr uint32_t kBlockThreads = Capacity > 32 ? 64 : 128;

  /// A larger block has no room for its other threads, and they get an index past all the work.
  HOST_DEVICE static Thread seat(Thread thread) {
#ifdef __CUDA_ARCH__
    const uint32_t seats = lesser(blockDim.x, uint32_t{kBlockThreads});
    thread = {threadIdx.x < seats ? blockIdx.x * seats + threadIdx.x : kNone, gridDim.x * seats};
#endif
    return thread;
  }

  HOST_DEVICE explicit SharedQueue(uint32_t size) : queue_(size) {}

  HOST_DEVICE void clear(QueueRoom /*room*/) { queue_.clear(ownRoom()); }
  HOST_DEVICE void takeFrom(QueueRoom room) {
    copy(room, ownRoom());
    queue_.takeFrom(ownRoom());
  }
  HOST_DEVICE void putIn(QueueRoom room) { copy(ownRoom(), room); }

  HOST_DEVICE float squaredReach() const { return queue_.squaredReach(); }
  HOST_DEVICE void admit(Neighbour found) { queue_.admit(found); }

 private:
  HOST_DEVICE void copy(QueueRoom from, QueueRoom to) const {
    for (uint32_t entry = 0; entry < queue_.size(); ++entry) to[entry] = from[entry];
  }

  GlobalQueue queue_;
#ifdef __CUDA_ARCH__
  HOST_DEVICE static QueueRoom ownRoom() {
    __shared__ uint64_t rooms[Capacity * kBlockThreads];
    return QueueRoom::of(reinterpret_cast<Neighbour*>(rooms), threadIdx.x, Capacity);
  }
#else
  HOST_DEVICE QueueRoom ownRoom() { return {room_}; }
  Neighbour room_[Capacity];
#endif
};

}  // namespace tessera
