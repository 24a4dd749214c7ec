#include "bvh/presplit.h"

#include <algorithm>
#include <numeric>

namespace tessera {
namespace {

constexpr size_t kTrianglesPerTask = 16384;
/// Cuts add at most this share of boxes.
constexpr double kMostExtraBoxes = 0.5;
/// A triangle is cut only if its claim is this many times the median. So an even mesh, such as a scan, stays whole.
constexpr float kLeastClaim = 2;
/// The same two for outsize triangles: a share of all the mesh's triangles, and the median of the outsize ones.
constexpr double kMostExtraOutsizeBoxes = 0.2;
constexpr float kLeastOutsizeClaim = 0.25F;
/// The rate of cuts is judged on an even selection of about so many triangles.
constexpr size_t kClaimsSampled = 8192;

/// `claimOf` takes 0 to `count` - 1.
template <typename ClaimOf>
float rateOfCuts(size_t count, ClaimOf claimOf, float leastClaim, double mostExtraBoxes) {
  std::vector<float> some;
  for (size_t index = 0; index < count; index += count / kClaimsSampled + 1) some.push_back(claimOf(index));
  std::sort(some.begin(), some.end());
  const float median = some[(std::upper_bound(some.begin(), some.end() - 1, 0.0F) - some.begin() + some.size()) / 2];
  if (median == 0) return 0;
  const auto cutsAt = [&](float rate) {
    return std::accumulate(some.begin(), some.end(), 0.0,
                           [rate](double sum, float claim) { return sum + floorf(lesser(claim * rate, kMostCuts)); });
  };
  float rate = 1 / (leastClaim * median);
  while (cutsAt(rate) > mostExtraBoxes * static_cast<double>(some.size())) rate *= 0.9F;
  return rate;
}

/// Covers the triangles `idOf(0)` to `idOf(count - 1)`.
template <typename IdOf>
HostVector<Primitive> coverEach(const MeshTriangles& mesh, uint32_t count, IdOf idOf, float leastClaim,
                                double mostExtraBoxes, BuildJob& job) {
  const auto cornersOf = [&](size_t triangle) { return mesh.corners(idOf(triangle)); };
  Box bounds;
  for (uint32_t triangle = 0; triangle < count; ++triangle) bounds.grow(cornersOf(triangle).box());
  const CuttingGrid grid(bounds);
  HostVector<float> claims(count);
  job.pool.forEach(count, kTrianglesPerTask,
                   [&](size_t triangle) { claims[triangle] = grid.claimOf(cornersOf(triangle)); });
  job.throwIfCancelled();

  const float rate = rateOfCuts(
      count, [&](size_t triangle) { return claims[triangle]; }, leastClaim, mostExtraBoxes);
  HostVector<uint32_t> firstPieces(count + 1);
  for (uint32_t triangle = 0; triangle < count; ++triangle) {
    firstPieces[triangle + 1] =
        firstPieces[triangle] + 1 + static_cast<uint32_t>(lesser(claims[triangle] * rate, kMostCuts));
  }

  HostVector<Primitive> primitives(firstPieces.back());
  job.pool.forEach(count, kTrianglesPerTask, [&](size_t triangle) {
    const TriangleCorners corners = cornersOf(triangle);
    const uint32_t pieces = firstPieces[triangle + 1] - firstPieces[triangle];
    for (uint32_t piece = 0; piece < pieces; ++piece)
      primitives[firstPieces[triangle] + piece] = {grid.pieceOf(corners, piece, pieces), idOf(triangle)};
  });
  return primitives;
}

}  // namespace

HostVector<Primitive> coverTriangles(const MeshTriangles& mesh, BuildJob& job) {
  const auto idOf = [](size_t index) { return static_cast<uint32_t>(index); };
  return coverEach(mesh, mesh.count(), idOf, kLeastClaim, kMostExtraBoxes, job);
}

float cutsPerClaim(const MeshTriangles& mesh, const CuttingGrid& grid) {
  const auto claimOf = [&](size_t triangle) { return grid.claimOf(mesh.corners(triangle)); };
  return rateOfCuts(mesh.count(), claimOf, kLeastClaim, kMostExtraBoxes);
}

HostVector<Primitive> coverOutsizeTriangles(const MeshTriangles& mesh, std::span<const uint32_t> triangles,
                                            BuildJob& job) {
  if (triangles.empty()) return {};
  const auto count = static_cast<uint32_t>(triangles.size());
  const auto idOf = [triangles](size_t index) { return triangles[index]; };
  return coverEach(mesh, count, idOf, kLeastOutsizeClaim, kMostExtraOutsizeBoxes * mesh.count() / count, job);
}

}  // namespace tessera
