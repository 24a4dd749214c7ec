// The kernels that put a cloud's points in order and build their tree. Their bodies are the .cpp files of this folder.
#pragma once

#include "kernel/points/hilbert.h"
#include "kernel/points/search_kernels.h"

namespace tessera {

/// The records of a cloud file.
struct CloudSource {
  const uint32_t* words;
  uint32_t count, wordsEach;
  /// Which word of a record each is, or 0 if there is none.
  uint32_t paintWord, normalWord, intensityWord;

  HOST_DEVICE uint32_t word(uint32_t point, uint32_t which) const { return words[size_t{point} * wordsEach + which]; }
  HOST_DEVICE float intensity(uint32_t point) const { return number(point, intensityWord, kLargestFloat / 2); }
  HOST_DEVICE Vec3 position(uint32_t point) const {
    return {number(point, 0, kLargestCoordinate), number(point, 1, kLargestCoordinate),
            number(point, 2, kLargestCoordinate)};
  }

 private:
  /// Within range even if the file is damaged, which costs less than to check the file first.
  HOST_DEVICE float number(uint32_t point, uint32_t which, float most) const {
    return clamp(bitCast<float>(word(point, which)), -most, most);
  }
};

/// Writes some of its items, in their order. It runs twice: first it only counts those of each tile into
/// `beforeTile`, and a SumTilesKernel comes between.
struct SelectingPass : BuildPass {
  uint32_t* beforeTile;
  bool onlyCounts;
};

/// Takes the points of one stretch of the curve.
struct KeyPointsKernel : SelectingPass {
  CloudSource source;
  HilbertCurve curve;
  uint64_t firstKey, endKey;
  KeyedPiece* keyed;

  KERNEL_BODY void run(Thread thread) const;
};

struct GatherPointsKernel : SelectingPass {
  CloudSource source;
  bool keepsRepeats;
  const KeyedPiece* sorted;
  uint32_t count;
  /// The intensities that become the bytes 0 and 255.
  float darkest, brightest;
  CloudPoint* points;
  uint32_t* paints;
  uint8_t* intensities;

  KERNEL_BODY void run(Thread thread) const;
};

/// Writes the links of one level of nodes, over points that are in the curve's order.
struct BranchCloudKernel : BuildPass {
  const CloudPoint* points;
  uint32_t count;
  HilbertCurve curve;
  uint32_t level;
  /// As in WidenKernel.
  uint32_t* childCounts;
  WideNode* nodes;
  uint32_t mostNodes;

  KERNEL_BODY void run(Thread thread) const;
};

/// Writes the boxes of one level, after those of the level below.
struct FitCloudKernel : BuildPass {
  const CloudPoint* points;
  PointSizing sizing;
  WideNode* nodes;
  uint32_t firstNode, endNode;

  KERNEL_BODY void run(Thread thread) const;
};

}  // namespace tessera

#define TESSERA_CLOUD_KERNELS(X)             \
  X(build, keyPoints, KeyPointsKernel)       \
  X(build, gatherPoints, GatherPointsKernel) \
  X(build, branchCloud, BranchCloudKernel)   \
  X(build, fitCloud, FitCloudKernel)         \
  TESSERA_SEARCH_KERNELS(X)
