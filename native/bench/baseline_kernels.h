// Stack traversals to measure the product against. They have every advantage: one level, no parking, and settings
// that the benchmark picks for each kind of ray. Only the benchmark's own process loads them.
#pragma once

#include "kernel/wavefront/trace_kernels.h"

namespace tessera {

constexpr uint32_t kBaselineBlockThreads = 64;

/// A child of a binary or 4-wide node. Each axis has a low and a high plane on one 15-bit grid over the whole scene,
/// with bit 15 set: placed under a 0x3F byte, a plane is the float 1 + q / 32768.
struct alignas(16) GridChild {
  uint32_t x, y, z;
  /// The index of a node's first child; or kLeaf | first triangle << 2 | (triangles - 1).
  uint32_t link;

  static constexpr uint32_t kLeaf = 1U << 31;
};

struct BaselineJob {
  const WideNode* wideTree;
  const Vec4* wideShapes;
  const GridChild* gridTree;
  const Triangle* gridTriangles;
  /// A plane lies at gridOrigin + its float x gridSize.
  Vec3 gridOrigin, gridSize;
  RayQueue rays;
  uint32_t rayCount;
  uint32_t* cursor;
  Hit* hits;
  LightArrivals arrivals;
  /// A warp takes new rays when this many lanes are idle.
  uint32_t idleLanes;
  /// A lane visits up to this many nodes before the warp turns to triangles.
  uint32_t nodesPerStep;
};

/// Its first SharedDepth entries lie in shared memory on the GPU, and the rest in local memory.
template <typename Entry, uint32_t Depth, uint32_t SharedDepth>
struct Stack {
  struct Memory {
    Entry local[Depth];
  };

  Memory& memory;
  uint32_t size = 0;

#ifdef __CUDA_ARCH__
  __device__ static Entry& shared(uint32_t depth) {
    __shared__ Entry entries[SharedDepth][kBaselineBlockThreads];
    return entries[depth][threadIdx.x];
  }
#else
  Entry& shared(uint32_t depth) { return memory.local[depth]; }
#endif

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

/// The product's triangle test, with the best hit in registers.
template <bool StopAtFirst>
struct BestHit {
  Triangle::Probe probe;
  float tMax;
  Hit hit;

  HOST_DEVICE void start(const Ray& ray) {
    *this = {Triangle::Probe::of(ray.origin, ray.direction), ray.tMax, {0, 0, kNone, kNone}};
  }

  /// Calls `stop()` if the search is over.
  template <typename Stop>
  HOST_DEVICE void test(const Triangle* triangle, Stop stop) {
    Triangle::intersect(triangle, probe, tMax, [&](const ShapeHit& found) {
      if constexpr (StopAtFirst) {
        hit.instance = 0;
        stop();
      } else {
        if (found.t < tMax || found.primitive() < hit.primitive) hit = {found.u, found.v, found.primitive(), 0};
        tMax = found.t;
      }
    });
  }

  HOST_DEVICE void write(const BaselineJob& job, uint32_t index) const {
    if constexpr (StopAtFirst) {
      if (hit.instance == kNone) job.arrivals.arrive(index);
    } else {
      job.hits[index] = hit;
    }
  }
};

/// The product's tree and box test, with a stack of sibling groups.
template <uint32_t SharedDepth, bool StopAtFirst>
struct WideWalker {
  struct alignas(8) Group {
    uint32_t siblings, pending;
  };
  using WalkerStack = Stack<Group, kMaxTreeLevels, SharedDepth>;

  WalkerStack stack;
  BestHit<StopAtFirst> best{};
  WideNode::Probe probe{};
  Group group{};
  uint32_t firstShape = 0, occupiedShapes = 0, pendingShapes = 0;

  HOST_DEVICE bool finished() const { return (group.pending | pendingShapes) == 0; }
  HOST_DEVICE bool atNode() const { return pendingShapes == 0 && group.pending != 0; }
  HOST_DEVICE bool atTriangle() const { return pendingShapes != 0; }

  HOST_DEVICE void start(const BaselineJob& /*job*/, const Ray& ray) {
    probe = WideNode::Probe::of(ray.origin, ray.direction);
    group = {1, 1};
  }

  HOST_DEVICE void visitNode(const BaselineJob& job) {
    const uint32_t bit = probe.nearest(group.pending);
    group.pending ^= bit;
    const WideBoxes boxes =
        loadConstant(&job.wideTree[(group.siblings >> 8) + countBits(group.siblings & (bit - 1))].boxes);
    const uint32_t hits = hitSlots(boxes, probe, best.tMax);
    firstShape = boxes.firstShape;
    occupiedShapes = boxes.occupied;
    pendingShapes = hits & ~0xFFU;
    if ((hits & 0xFFU) != 0) {
      if (group.pending != 0) stack.push(group);
      group = {boxes.children, hits & 0xFFU};
    } else if (group.pending == 0 && stack.size > 0) {
      group = stack.pop();
    }
  }

  HOST_DEVICE void testTriangle(const BaselineJob& job) {
    const uint32_t rank = countBits(occupiedShapes & ~pendingShapes & (pendingShapes - 1));
    pendingShapes &= pendingShapes - 1;
    const Vec4* quads = job.wideShapes + (firstShape + rank * Triangle::kQuads);
    best.test(reinterpret_cast<const Triangle*>(quads), [&] { group.pending = pendingShapes = 0; });
  }
};

/// The binary tree under a grid tree is no higher than this.
constexpr uint32_t kGridTreeHeight = 40;
/// A grid tree is built to need no more stack entries than this.
constexpr uint32_t kGridStackDepth = 64;

/// A binary or 4-wide tree of GridChild, whose children are visited nearest first.
template <uint32_t Width, uint32_t SharedDepth, bool StopAtFirst>
struct GridWalker {
  using WalkerStack = Stack<uint32_t, Width == 2 ? kGridTreeHeight : kGridStackDepth, SharedDepth>;
  static constexpr uint32_t kLowPlane = 0x7104;
  static constexpr uint32_t kHighPlane = 0x7324;

  WalkerStack stack;
  BestHit<StopAtFirst> best{};
  Vec3 slope{}, entry{}, exit{};
  uint32_t pickX = 0, pickY = 0, pickZ = 0;
  uint32_t link = kNone;

  HOST_DEVICE bool finished() const { return link == kNone; }
  HOST_DEVICE bool atNode() const { return link < GridChild::kLeaf; }
  HOST_DEVICE bool atTriangle() const { return !atNode() && !finished(); }
  HOST_DEVICE uint32_t popped() { return stack.size > 0 ? stack.pop() : kNone; }

  HOST_DEVICE void start(const BaselineJob& job, const Ray& ray) {
    const SlabProbe slabs = SlabProbe::of(ray.origin, ray.direction);
    slope = job.gridSize * slabs.inverse;
    entry = job.gridOrigin * slabs.inverse + slabs.entryOffset;
    exit = entry + absolute(slabs.inverse) * slabs.padding;
    const auto pick = [](float inverse) { return inverse < 0.0F ? kHighPlane : kLowPlane; };
    pickX = pick(slope.x);
    pickY = pick(slope.y);
    pickZ = pick(slope.z);
    link = 0;
  }

  HOST_DEVICE static float plane(uint32_t pair, uint32_t pick) {
#ifdef __CUDA_ARCH__
    uint32_t bits;
    asm("prmt.b32 %0, %1, 0x3F000000, %2;" : "=r"(bits) : "r"(pair), "r"(pick));
    return __uint_as_float(bits);
#else
    return bitCast<float>(0x3F000000U | (pick == kLowPlane ? pair & 0xFFFFU : pair >> 16) << 8);
#endif
  }

  /// Where the ray enters a child, or kLargestFloat.
  HOST_DEVICE float distanceTo(const GridChild& child) const {
    const auto crossing = [&](uint32_t flip, Vec3 offset) {
      return Vec3{fmaf(plane(child.x, pickX ^ flip), slope.x, offset.x),
                  fmaf(plane(child.y, pickY ^ flip), slope.y, offset.y),
                  fmaf(plane(child.z, pickZ ^ flip), slope.z, offset.z)};
    };
    const Vec3 near = crossing(0, entry);
    return slabsOverlap(near, crossing(kLowPlane ^ kHighPlane, exit), best.tMax) ? entryDistance(near) : kLargestFloat;
  }

  HOST_DEVICE void visitNode(const BaselineJob& job) {
    float distances[Width];
    uint32_t links[Width];
    UNROLL
    for (uint32_t slot = 0; slot < Width; ++slot) {
      const GridChild child = loadConstant(job.gridTree + link + slot);
      distances[slot] = distanceTo(child);
      links[slot] = child.link;
    }
    const auto order = [&](uint32_t a, uint32_t b) {
      const bool swap = distances[b] < distances[a];
      const float nearer = lesser(distances[a], distances[b]);
      const uint32_t nearerLink = swap ? links[b] : links[a];
      distances[b] = greater(distances[a], distances[b]);
      links[b] = swap ? links[a] : links[b];
      distances[a] = nearer;
      links[a] = nearerLink;
    };
    order(0, 1);
    if constexpr (Width == 4) {
      order(2, 3);
      order(0, 2);
      if constexpr (!StopAtFirst) order(1, 3);
    }
    UNROLL
    for (uint32_t slot = Width - 1; slot > 0; --slot) {
      if (distances[slot] < kLargestFloat) stack.push(links[slot]);
    }
    link = distances[0] < kLargestFloat ? links[0] : popped();
  }

  HOST_DEVICE void testTriangle(const BaselineJob& job) {
    const Triangle* triangle = job.gridTriangles + ((link & ~GridChild::kLeaf) >> 2);
    // One triangle on, and one fewer left.
    link = (link & 3U) != 0 ? link + 3 : popped();
    best.test(triangle, [&] { link = kNone; });
  }
};

template <typename Walker>
HOST_DEVICE void traceBaseline(const BaselineJob& job) {
  typename Walker::WalkerStack::Memory memory;
  Walker walker{{memory}};
  RayFeed feed;
  uint32_t index = kNone;
  while (true) {
    const bool idle = walker.finished();
    if (idle && index != kNone) walker.best.write(job, index);
    const uint32_t fresh = feed.take(idle, job.cursor, job.rayCount);
    if (idle) index = fresh;
    if (fresh != kNone) {
      const Ray ray = job.rays.load(index);
      walker.stack.size = 0;
      walker.best.start(ray);
      walker.start(job, ray);
    }
    if (lanesWhere(index != kNone) == 0) return;
    const uint32_t fewestBusy = feed.exhausted() ? 0 : kWarpLanes - lesser(job.idleLanes, kWarpLanes);
    do {
      for (uint32_t visits = job.nodesPerStep; visits > 0 && walker.atNode(); --visits) walker.visitNode(job);
      if (walker.atTriangle()) walker.testTriangle(job);
    } while (countBits(lanesWhere(!walker.finished())) > fewestBusy);
  }
}

/// Each baseline as X(name, the tree's width, stack entries in shared memory).
#define TESSERA_BASELINES(X)  \
  X(binaryLocalStack, 2, 0)   \
  X(binarySharedStack, 2, 12) \
  X(wide4LocalStack, 4, 0)    \
  X(wide4SharedStack, 4, 12)  \
  X(wide8LocalStack, 8, 0)    \
  X(wide8SharedStack, 8, 6)

template <uint32_t Width, uint32_t SharedDepth, bool StopAtFirst>
using WalkerOf = std::conditional_t<Width == kNodeSlots, WideWalker<SharedDepth, StopAtFirst>,
                                    GridWalker<Width, SharedDepth, StopAtFirst>>;

}  // namespace tessera
