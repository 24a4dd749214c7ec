// The kernels that build and refit a mesh's tree. Their bodies are the .cpp files of this folder, which the host
// compiler builds and device/cuda_entries.cu includes, so that no other file has to parse them.
#pragma once

#include "kernel/base/launch_clock.h"
#include "kernel/build/cutting.h"
#include "kernel/shading/scene_view.h"
#include "kernel/traversal/triangle.h"
#include "kernel/wavefront/kernel_info.h"

#ifdef __CUDACC__
#define KERNEL_BODY __device__
#else
#define KERNEL_BODY
#endif

namespace tessera {

/// What building reads of a mesh.
struct MeshSource {
  const Vec3* positions;
  const Corners* triangles;
  /// Null if all are 0.
  const uint16_t* materialSlots;
  uint32_t count;

  HOST_DEVICE TriangleCorners corners(uint32_t triangle) const {
    const Corners indices = triangles[triangle];
    return {positions[indices.a], positions[indices.b], positions[indices.c]};
  }

  HOST_DEVICE Triangle shape(uint32_t triangle) const {
    const TriangleCorners at = corners(triangle);
    return Triangle::of(at.a, at.b, at.c, triangle, materialSlots != nullptr ? materialSlots[triangle] : 0);
  }
};

/// A tile is one crew's task.
constexpr uint32_t kTileItems = 1024;
HOST_DEVICE uint32_t tilesOf(uint32_t items) { return (items + kTileItems - 1) / kTileItems; }

struct StartBuildKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 1, .residentThreads = 1};
  LaunchClock* clock;
  uint64_t allowedNs;

  HOST_DEVICE void run(Thread /*thread*/) const { *clock = {deviceClockNs() + allowedNs, kNone, 0}; }
};

/// Each of the others stops at the deadline, and goes on in the next launch.
struct BuildPass {
  static constexpr KernelInfo kInfo{.blockThreads = 128, .residentThreads = 512};
  TimedItems items;
};

struct BoundTilesKernel : BuildPass {
  MeshSource mesh;
  Box* tileBounds;

  KERNEL_BODY void run(Thread thread) const;
};

/// Where each triangle's pieces start. A piece is a box that covers a triangle or a part of one.
struct PieceIndex {
  uint32_t* beforeTile;
  uint32_t* beforeInTile;
};

/// Leaves each tile's own count in `beforeTile`.
struct CountPiecesKernel : BuildPass {
  MeshSource mesh;
  CuttingGrid grid;
  float cutsPerClaim, mostCuts;
  PieceIndex index;

  KERNEL_BODY void run(Thread thread) const;
};

/// Turns each row of counts into the sums of those before them.
struct SumTilesKernel : BuildPass {
  uint32_t* counts;
  uint32_t rows, tiles;
  uint32_t* rowTotals;

  KERNEL_BODY void run(Thread thread) const;
};

/// A piece with its place on the Morton curve.
struct alignas(16) KeyedPiece {
  static constexpr uint32_t kKeyBits = 60;
  uint64_t key;
  uint32_t id;
  /// For merging, where the runs that end with it and start after it meet. It starts as zero.
  uint32_t meeting;
};

/// A binary tree over pieces. A cluster is a piece, by its number, or a branch, by its number after them.
struct ClusterTree {
  struct alignas(16) Branch {
    uint32_t left, right;
    uint32_t pieces;
    /// As in SlotPlan.
    uint32_t choices;
  };

  Box* boxes;
  Branch* branches;
  uint32_t* triangleOfPiece;
  uint32_t pieces;

  HOST_DEVICE bool isPiece(uint32_t cluster) const { return cluster < pieces; }
  HOST_DEVICE Branch& branch(uint32_t cluster) const { return branches[cluster - pieces]; }
  HOST_DEVICE uint32_t sizeOf(uint32_t cluster) const { return isPiece(cluster) ? 1 : branch(cluster).pieces; }
};

struct CoverMeshKernel : BuildPass {
  MeshSource mesh;
  CuttingGrid grid;
  /// The cube that the Morton curve fills.
  Vec3 cubeCorner;
  float perCubeSide;
  PieceIndex index;
  ClusterTree tree;
  KeyedPiece* keyed;

  KERNEL_BODY void run(Thread thread) const;
};

/// One round of a radix sort. A digit has as many values as a crew has members, so its counters are registers.
struct SortRound {
  static constexpr uint32_t kDigitBits = 5;
  static constexpr uint32_t kDigits = 1U << kDigitBits;
  KeyedPiece *from, *to;
  uint32_t count, shift;
  /// A row of tiles for each digit.
  uint32_t* tileCounts;
  uint32_t* digitTotals;
};

struct CountDigitsKernel : BuildPass {
  SortRound round;

  KERNEL_BODY void run(Thread thread) const;
};

struct ScatterDigitsKernel : BuildPass {
  SortRound round;

  KERNEL_BODY void run(Thread thread) const;
};

struct ClusterPrice;
struct TopCluster;

/// H-PLOC, up to the runs of `longestRun` pieces. It lists what is left of those for the host to join.
struct MergeClustersKernel : BuildPass {
  ClusterTree tree;
  /// Each run's clusters take the place of its first ids.
  KeyedPiece* sorted;
  ClusterPrice* prices;
  /// Less than all the pieces.
  uint32_t longestRun;
  TopCluster* top;
  uint32_t* topCount;

  KERNEL_BODY void run(Thread thread) const;
};

/// The nodes of one level, in a tree that is written level by level.
struct LevelSpan {
  uint32_t first, end;

  HOST_DEVICE static LevelSpan of(const uint32_t* childCounts, uint32_t level) {
    LevelSpan span{0, 1};
    for (uint32_t above = 0; above < level; ++above) span = {span.end, span.end + childCounts[above]};
    return span;
  }
};

/// Writes one level of wide nodes, and their triangles.
struct WidenKernel : BuildPass {
  MeshSource mesh;
  ClusterTree tree;
  uint32_t root, level;
  /// How many children each level has. They start as zero, and go on counting when the nodes have no more room.
  uint32_t* childCounts;
  WideNode* nodes;
  uint32_t mostNodes;
  Triangle* triangles;

  KERNEL_BODY void run(Thread thread) const;
};

struct alignas(16) RefittedNode {
  Box box;
  /// The round that fitted it. It starts as zero.
  uint32_t round;
};

/// Summed over all nodes but the root.
struct RefitAreas {
  double before, after;
};

/// Fits the nodes whose children were all fitted in earlier rounds, and writes their triangles anew.
struct RefitKernel : BuildPass {
  MeshSource mesh;
  /// From 1 on.
  uint32_t round;
  WideNode* nodes;
  uint32_t nodeCount;
  Triangle* triangles;
  RefittedNode* refitted;
  RefitAreas* areas;

  KERNEL_BODY void run(Thread thread) const;
};

}  // namespace tessera

#define TESSERA_BUILD_KERNELS(X)               \
  X(build, startBuild, StartBuildKernel)       \
  X(build, boundTiles, BoundTilesKernel)       \
  X(build, countPieces, CountPiecesKernel)     \
  X(build, sumTiles, SumTilesKernel)           \
  X(build, coverMesh, CoverMeshKernel)         \
  X(build, countDigits, CountDigitsKernel)     \
  X(build, scatterDigits, ScatterDigitsKernel) \
  X(build, mergeClusters, MergeClustersKernel) \
  X(build, widen, WidenKernel)                 \
  X(build, refit, RefitKernel)
