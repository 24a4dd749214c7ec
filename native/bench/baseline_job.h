// What a baseline kernel is given.
#pragma once

#include "kernel/wavefront/trace_kernels.h"

namespace tessera {

constexpr uint32_t kBaselineBlockThreads = 64;
/// The binary tree under a grid tree is no higher than this.
constexpr uint32_t kGridTreeHeight = 40;
/// A grid tree is built to need no more stack entries than this.
constexpr uint32_t kGridStackDepth = 64;

/// A child of a binary or 4-wide node. Each axis has a low and a high plane on one 15-bit grid over the whole tree,
/// with bit 15 set: placed under a 0x3F byte, a plane is the float 1 + q / 32768.
struct alignas(16) GridChild {
  uint32_t x, y, z;
  /// The index of a node's first child; or kLeaf | first << 2 | (count - 1), of triangles or of one instance.
  uint32_t link;

  static constexpr uint32_t kLeaf = 1U << 31;
};

struct alignas(16) GridRoot {
  /// A plane lies at origin + its float x size.
  Vec3 origin;
  uint32_t link;
  Vec3 size;
};

struct alignas(16) GridInstance {
  Affine worldToMesh;
  GridRoot root;
};

/// What the benchmark tunes, for each kernel and kind of ray.
struct BaselineSettings {
  /// A warp takes new rays when this many lanes are idle.
  uint32_t idleLanes = 1;
  /// A lane visits up to this many nodes before the warp turns to triangles.
  uint32_t nodesPerStep = 1000;
  /// It then tests triangles once, and again for as long as this many lanes have one.
  uint32_t triangleLanes = 1;
};

/// All of a scene's grid trees of one width, in one array.
struct GridForestView {
  const GridChild* children;
  /// For each binary node, the index of the child that leads to it.
  const uint32_t* parents;
  const Triangle* triangles;
  const GridInstance* instances;
  GridRoot root;
};

struct BaselineJob {
  TopLevel<WideNode> wide;
  GridForestView grid;
  RayQueue rays;
  uint32_t rayCount;
  uint32_t* cursor;
  Hit* hits;
  LightArrivals arrivals;
  BaselineSettings settings;
};

}  // namespace tessera
