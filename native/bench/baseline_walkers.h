// One ray's way through a baseline's tree. A walker stops at each border between the levels, as the product does.
#pragma once

#include "bench/baseline_memories.h"

namespace tessera {

/// The product's triangle test, with the best hit in registers.
template <bool StopAtFirst>
struct BestHit {
  Triangle::Probe probe;
  float tMax;
  Hit hit;

  /// Calls `stop()` if the search is over.
  template <typename Stop>
  HOST_DEVICE void test(ShapePlace triangle, uint32_t instance, Stop stop) {
    intersect<Triangle>(triangle, probe, tMax, [&](const ShapeHit& found) {
      if constexpr (StopAtFirst) {
        hit.instance = 0;
        stop();
      } else {
        const bool lower = instance != hit.instance ? instance < hit.instance : found.primitive() < hit.primitive;
        if (found.t < tMax || lower) hit = {found.u, found.v, found.primitive(), instance};
        tMax = found.t;
      }
    });
  }

  HOST_DEVICE bool isSettled() const { return StopAtFirst && hit.instance != kNone; }

  HOST_DEVICE void write(const BaselineJob& job, uint32_t index) const {
    if constexpr (StopAtFirst) {
      if (hit.instance == kNone) job.arrivals.arrive(index);
    } else {
      job.hits[index] = hit;
    }
  }
};

HOST_DEVICE Ray movedBy(const Affine& transform, const Ray& ray) {
  return {transform.point(ray.origin), ray.tMax, transform.vector(ray.direction), 0};
}

/// The product's tree and box test, with a stack of sibling groups.
template <uint32_t SharedDepth, bool StopAtFirst, bool TwoLevels>
struct WideWalker {
  struct alignas(8) Group {
    uint32_t siblings, pending;
  };
  using Pending = Stack<Group, (TwoLevels ? 2 : 1) * kMaxTreeLevels, SharedDepth>;

  Pending stack;
  BestHit<StopAtFirst> best{};
  WideNode::Probe probe{};
  Group group{};
  ShapeGroup shapes{0, kNone, 0};
  const WideNode* tree = nullptr;
  const Vec4* triangles = nullptr;
  uint32_t instance = kNone;

  HOST_DEVICE bool atInstance() const { return TwoLevels && shapes.occupied == 0; }
  HOST_DEVICE bool atTriangle() const { return shapes.pending != 0; }
  HOST_DEVICE bool walking() const { return (group.pending | shapes.pending) != 0 && !atInstance(); }
  HOST_DEVICE bool atNode() const { return walking() && !atTriangle(); }
  HOST_DEVICE bool finished() const {
    return !walking() && (!TwoLevels || best.isSettled() || (!atInstance() && stack.size == 0));
  }

  HOST_DEVICE void start(const BaselineJob& /*job*/) {
    stack.clear();
    group = {1, 1};
    instance = kNone;
  }

  HOST_DEVICE void cross(const BaselineJob& job) {
    if (!TwoLevels) return;
    if (atInstance()) {
      if (group.pending != 0) stack.push(group);
      stack.floor = stack.size;
      group = {1, 1};
      instance = linkOf(job).instance;
    } else {
      stack.floor = 0;
      group = stack.pop();
      instance = kNone;
    }
  }

  HOST_DEVICE void aim(const BaselineJob& job, Ray ray) {
    tree = job.wide.nodes;
    if (atInstance()) {
      const InstanceLink link = linkOf(job);
      ray = movedBy(link.worldToMesh, ray);
      tree = static_cast<const WideNode*>(link.meshTree);
      triangles = link.meshShapes;
      shapes.occupied = kNone;
    }
    if (!TwoLevels || instance != kNone) best.probe = Triangle::Probe::of(ray.origin, ray.direction);
    probe = WideNode::Probe::of(ray.origin, ray.direction);
  }

  HOST_DEVICE InstanceLink linkOf(const BaselineJob& job) const {
    return loadConstant(reinterpret_cast<const InstanceLink*>(job.wide.nodes + shapes.firstShape));
  }

  HOST_DEVICE void visitNode(const BaselineJob& job) {
    const WideNode* nodes = TwoLevels ? tree : static_cast<const WideNode*>(job.wide.onlyLink.meshTree);
    const uint32_t bit = probe.nearest(group.pending);
    group.pending ^= bit;
    const WideBoxes boxes = loadConstant(&nodes[(group.siblings >> 8) + countBits(group.siblings & (bit - 1))].boxes);
    const uint32_t hits = hitSlots(boxes, probe, best.tMax);
    shapes = ShapeGroup::of(boxes, hits);
    if ((hits & 0xFFU) != 0) {
      if (group.pending != 0) stack.push(group);
      group = {boxes.children, hits & 0xFFU};
    } else if (group.pending == 0 && !stack.empty()) {
      group = stack.pop();
    }
  }

  HOST_DEVICE void testTriangle(const BaselineJob& job) {
    if (TwoLevels && triangles == nullptr) UNREACHABLE;  // Only a mesh has any, and `aim` found them.
    best.test({TwoLevels ? triangles : job.wide.onlyLink.meshShapes, shapes.take(Triangle::kQuads)},
              TwoLevels ? instance : 0, [&] { group.pending = shapes.pending = 0; });
  }
};

/// A binary or 4-wide tree of GridChild, whose children are visited nearest first.
template <uint32_t Width, typename PendingLinks, bool StopAtFirst, bool TwoLevels>
struct GridWalker {
  using Pending = PendingLinks;
  static constexpr uint32_t kLowPlane = 0x7104;
  static constexpr uint32_t kHighPlane = 0x7324;

  Pending pending;
  BestHit<StopAtFirst> best{};
  Vec3 slope{}, entry{}, exit{};
  uint32_t pickX = 0, pickY = 0, pickZ = 0;
  uint32_t link = kNone;
  /// The one whose mesh is being walked, and where to go on in the top level afterwards.
  uint32_t instance = kNone, topLink = kNone;

  HOST_DEVICE bool atNode() const { return link < GridChild::kLeaf; }
  HOST_DEVICE bool atTriangle() const { return !atNode() && link != kNone && (!TwoLevels || instance != kNone); }
  HOST_DEVICE bool walking() const { return atNode() || atTriangle(); }
  HOST_DEVICE bool finished() const { return link == kNone && (!TwoLevels || topLink == kNone); }
  HOST_DEVICE uint32_t firstInLeaf() const { return (link & ~GridChild::kLeaf) >> 2; }

  HOST_DEVICE void start(const BaselineJob& job) {
    pending.clear();
    link = job.grid.root.link;
    instance = kNone;
  }

  HOST_DEVICE void cross(const BaselineJob& job) {
    if (!TwoLevels) return;
    if (instance != kNone) {
      pending.leaveMesh();
      link = topLink;
      instance = topLink = kNone;
    }
    if (atNode()) return;
    instance = firstInLeaf();
    topLink = pending.next(job.grid);
    pending.enterMesh();
  }

  HOST_DEVICE void aim(const BaselineJob& job, Ray ray) {
    GridRoot root = job.grid.root;
    if (TwoLevels && instance != kNone) {
      const GridInstance placed = loadConstant(job.grid.instances + instance);
      ray = movedBy(placed.worldToMesh, ray);
      root = placed.root;
      link = root.link;
    }
    if (!TwoLevels || instance != kNone) best.probe = Triangle::Probe::of(ray.origin, ray.direction);
    const SlabProbe slabs = SlabProbe::of(ray.origin, ray.direction);
    slope = root.size * slabs.inverse;
    entry = root.origin * slabs.inverse + slabs.entryOffset;
    exit = entry + absolute(slabs.inverse) * slabs.padding;
    const auto pick = [](float inverse) { return inverse < 0.0F ? kHighPlane : kLowPlane; };
    pickX = pick(slope.x);
    pickY = pick(slope.y);
    pickZ = pick(slope.z);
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
      const GridChild child = loadConstant(job.grid.children + link + slot);
      distances[slot] = distanceTo(child);
      links[slot] = child.link;
    }
    pending.visiting(link);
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
      if (distances[slot] < kLargestFloat) pending.push(links[slot]);
    }
    link = distances[0] < kLargestFloat ? links[0] : pending.next(job.grid);
  }

  HOST_DEVICE void testTriangle(const BaselineJob& job) {
    const ShapePlace triangle = Triangle::placeOf(job.grid.triangles, firstInLeaf());
    // One triangle on, and one fewer left.
    link = (link & 3U) != 0 ? link + 3 : pending.next(job.grid);
    best.test(triangle, TwoLevels ? instance : 0, [&] { link = topLink = kNone; });
  }
};

}  // namespace tessera
