#include "bvh/size_classes.h"

#include <algorithm>
#include <numeric>

#include "kernel/base/hash.h"

namespace tessera {
namespace {

constexpr size_t kTrianglesPerShare = 65536;
constexpr uint32_t kSampleSize = 4096;
/// An outsize triangle's box has over this many times the median area.
constexpr float kOutsizeRatio = 8;
/// Each costs several times as much to place as the others, so no more than about this share count as outsize.
constexpr double kMostOutsizeShare = 0.15;

float largestOrdinaryArea(const MeshTriangles& mesh) {
  std::vector<float> areas(kSampleSize);
  for (uint32_t sample = 0; sample < kSampleSize; ++sample)
    areas[sample] = mesh.box(hash(sample, 0) % mesh.count()).halfArea();
  std::sort(areas.begin(), areas.end());
  return std::max(kOutsizeRatio * areas[kSampleSize / 2],
                  areas[static_cast<size_t>((1 - kMostOutsizeShare) * kSampleSize)]);
}

/// What one task found.
struct Share {
  PackedBox ordinaryBounds;
  std::vector<uint32_t> outsize;
  size_t firstOrdinary = 0;
};

}  // namespace

SizeClasses classifyBySize(const MeshTriangles& mesh, BuildJob& job) {
  const float limit = largestOrdinaryArea(mesh);
  const auto startOf = [&](size_t task) {
    return static_cast<uint32_t>(std::min<size_t>(task * kTrianglesPerShare, mesh.count()));
  };
  std::vector<Share> shares((mesh.count() + kTrianglesPerShare - 1) / kTrianglesPerShare);
  job.pool.forEach(shares.size(), [&](size_t task) {
    job.throwIfCancelled();
    PackedBox bounds;
    for (uint32_t triangle = startOf(task), end = startOf(task + 1); triangle < end; ++triangle) {
      const PackedBox box = mesh.box(triangle);
      if (box.halfArea() > limit) {
        shares[task].outsize.push_back(triangle);
      } else {
        bounds.grow(box);
      }
    }
    shares[task].ordinaryBounds = bounds;
  });

  SizeClasses classes;
  for (size_t task = 0; task < shares.size(); ++task) {
    shares[task].firstOrdinary = startOf(task) - classes.outsize.size();
    classes.outsize.insert(classes.outsize.end(), shares[task].outsize.begin(), shares[task].outsize.end());
    classes.ordinaryBounds.grow(shares[task].ordinaryBounds.unpacked());
  }
  classes.ordinary.resize(mesh.count() - classes.outsize.size());
  job.pool.forEach(shares.size(), [&](size_t task) {
    uint32_t* next = classes.ordinary.data() + shares[task].firstOrdinary;
    uint32_t triangle = startOf(task);
    const auto listUpTo = [&](uint32_t end) {
      std::iota(next, next + (end - triangle), triangle);
      next += end - triangle;
      triangle = end + 1;
    };
    for (const uint32_t outsize : shares[task].outsize) listUpTo(outsize);
    listUpTo(startOf(task + 1));
  });
  return classes;
}

}  // namespace tessera
