// The ways in which a baseline remembers the nodes that it has still to visit.
#pragma once

#include "bench/baseline_job.h"

namespace tessera {

/// Its first SharedDepth entries lie in shared memory on the GPU, and the rest in local memory.
template <typename Entry, uint32_t Depth, uint32_t SharedDepth>
struct Stack {
  struct Memory {
    Entry local[Depth];
  };

  HOST_DEVICE explicit Stack(Memory& entries) : memory(entries) {}

  Memory& memory;
  uint32_t size = 0;
  /// The entries under this are the top level's.
  uint32_t floor = 0;

#ifdef __CUDA_ARCH__
  __device__ static Entry& shared(uint32_t depth) {
    __shared__ Entry entries[SharedDepth][kBaselineBlockThreads];
    return entries[depth][threadIdx.x];
  }
#else
  Entry& shared(uint32_t depth) { return memory.local[depth]; }
#endif

  HOST_DEVICE bool empty() const { return size == floor; }
  HOST_DEVICE void clear() { size = floor = 0; }

  HOST_DEVICE void push(Entry entry) {
    const uint32_t depth = size++;
    if constexpr (SharedDepth > 0) {
      if (depth < SharedDepth) {
        shared(depth) = entry;
        return;
      }
    }
    memory.local[depth] = entry;
  }

  HOST_DEVICE Entry pop() {
    const uint32_t depth = --size;
    if constexpr (SharedDepth > 0) {
      if (depth < SharedDepth) return shared(depth);
    }
    return memory.local[depth];
  }
};

/// The links of a grid tree, on a stack.
template <uint32_t Depth, uint32_t SharedDepth>
struct LinkStack : Stack<uint32_t, Depth, SharedDepth> {
  using Stack<uint32_t, Depth, SharedDepth>::Stack;

  HOST_DEVICE void visiting(uint32_t /*node*/) {}
  /// The link to go on with, or kNone at the end of this tree.
  HOST_DEVICE uint32_t next(const GridForestView& /*forest*/) { return this->empty() ? kNone : this->pop(); }
  HOST_DEVICE void enterMesh() { this->floor = this->size; }
  HOST_DEVICE void leaveMesh() { this->floor = 0; }
};

/// The same for a binary tree, with no stack: a bit for each level, and parent links. The last few links wait in
/// registers, which spares most of the climbing.
struct LinkTrail {
  struct Memory {};
  struct Place {
    uint64_t pendingLevels;
    /// The last node visited, and how far under the lowest bit's level it lies.
    uint32_t node, levelsUnder;
  };
  static constexpr uint32_t kRecentLinks = 4;

  HOST_DEVICE explicit LinkTrail(Memory& /*none*/) {}

  Place place{}, topPlace{};
  uint32_t recent[kRecentLinks]{};

  HOST_DEVICE void clear() {
    place = {};
    UNROLL
    for (uint32_t& link : recent) link = kNone;
  }

  HOST_DEVICE void visiting(uint32_t node) { place = {place.pendingLevels << 1, node, 0}; }

  HOST_DEVICE void push(uint32_t link) {
    place.pendingLevels |= 1;
    UNROLL
    for (uint32_t age = kRecentLinks - 1; age > 0; --age) recent[age] = recent[age - 1];
    recent[0] = link;
  }

  HOST_DEVICE uint32_t next(const GridForestView& forest) {
    if (place.pendingLevels == 0) return kNone;
    const auto low = static_cast<uint32_t>(place.pendingLevels);
    const uint32_t levels = low != 0 ? countTrailingZeros(low) : 32 + countTrailingZeros(place.pendingLevels >> 32);
    place.pendingLevels = place.pendingLevels >> levels ^ 1;
    place.levelsUnder += levels;
    const uint32_t link = recent[0];
    UNROLL
    for (uint32_t age = 1; age < kRecentLinks; ++age) recent[age - 1] = recent[age];
    recent[kRecentLinks - 1] = kNone;
    if (link != kNone) return link;
    for (; place.levelsUnder > 0; --place.levelsUnder) place.node = loadConstant(forest.parents + place.node / 2);
    return loadConstant(&forest.children[place.node ^ 1].link);
  }

  HOST_DEVICE void enterMesh() {
    topPlace = place;
    clear();
  }

  HOST_DEVICE void leaveMesh() { place = topPlace; }
};

}  // namespace tessera
