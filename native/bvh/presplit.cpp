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
constexpr float kMostCuts = 256;
/// A triangle with this share of the mesh's box, such as a floor under a model, does best whole and near the root.
constexpr float kLargestShareCut = 0.5F;
constexpr double kGridCells = 1U << 20;

Box boxOf(const TriangleCorners& corners) {
  Box box;
  for (const Vec3 corner : corners) box.grow(corner);
  return box;
}

/// One of the planes that halve the mesh's bounds again and again. A tree is likely to split near the first ones.
struct CuttingPlane {
  /// The width of the cells that it bounds; 0 if there is no such plane.
  float spacing = 0;
  uint32_t axis = 0;
  float position = 0;
};

CuttingPlane firstPlaneThrough(const Box& box, const Box& bounds) {
  CuttingPlane first;
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const double cell = bounds.size()[axis] / kGridCells;
    if (cell == 0) continue;
    const auto cellOf = [&](Vec3 corner, double inwards) {
      return static_cast<uint32_t>(std::clamp((corner[axis] - bounds.low[axis]) / cell + inwards, 0.0, kGridCells - 1));
    };
    const uint32_t low = cellOf(box.low, 0.5);
    const uint32_t high = cellOf(box.high, -0.5);
    if (low >= high) continue;
    const uint32_t cells = std::bit_floor(low ^ high);
    const CuttingPlane plane{static_cast<float>(cells * cell), axis,
                             static_cast<float>(bounds.low[axis] + (high & ~(cells - 1)) * cell)};
    if (plane.spacing > first.spacing && plane.position > box.low[axis] && plane.position < box.high[axis])
      first = plane;
  }
  return first;
}

/// Grows with the area that cutting could save, and with how early a tree would want to split there.
float claimOf(const TriangleCorners& corners, const Box& bounds) {
  const Box box = boxOf(corners);
  if (box.halfArea() > kLargestShareCut * bounds.halfArea()) return 0;
  const Vec3 shadows = absolute(cross(corners[1] - corners[0], corners[2] - corners[0]));
  const double waste = std::max(box.halfArea() - 0.5F * (shadows.x + shadows.y + shadows.z), 0.0F);
  return static_cast<float>(std::cbrt(waste * firstPlaneThrough(box, bounds).spacing));
}

/// The bounds of the triangle on each side of a plane, within `box`. A side may come out empty through rounding.
std::array<Box, 2> cut(const TriangleCorners& corners, const Box& box, CuttingPlane plane) {
  std::array<Box, 2> sides;
  for (size_t edge = 0; edge < 3; ++edge) {
    const Vec3 from = corners[edge];
    const Vec3 to = corners[(edge + 1) % 3];
    const bool beyond = from[plane.axis] > plane.position;
    sides[beyond ? 1 : 0].grow(from);
    if (beyond == (to[plane.axis] > plane.position)) continue;
    const double share = (double{plane.position} - from[plane.axis]) / (double{to[plane.axis]} - from[plane.axis]);
    const auto along = [share](double start, double end) { return static_cast<float>(start + (end - start) * share); };
    for (Box& side : sides) side.grow(Vec3{along(from.x, to.x), along(from.y, to.y), along(from.z, to.z)});
  }
  for (Box& side : sides) {
    side.high = clamp(side.high, box.low, box.high);
    side.low = clamp(side.low, box.low, side.high);
  }
  return sides;
}

/// Fills `pieces`, each side of a cut getting a share by its length.
void cover(const TriangleCorners& corners, const Box& box, const Box& bounds, std::span<Primitive> pieces) {
  const CuttingPlane plane = pieces.size() > 1 ? firstPlaneThrough(box, bounds) : CuttingPlane{};
  if (plane.spacing == 0) {
    for (Primitive& piece : pieces) piece.box = box;
    return;
  }
  const auto [below, above] = cut(corners, box, plane);
  const float share = largest(below.size()) / greater(largest(below.size()) + largest(above.size()), 1e-30F);
  const size_t belowCount =
      std::clamp<size_t>(std::lround(share * static_cast<float>(pieces.size())), 1, pieces.size() - 1);
  cover(corners, below, bounds, pieces.first(belowCount));
  cover(corners, above, bounds, pieces.subspan(belowCount));
}

/// How many cuts a claim of 1 earns. It is judged on an even selection of the triangles.
float cutsPerClaim(std::span<const float> claims, float leastClaim, double mostExtraBoxes) {
  std::vector<float> some;
  for (size_t index = 0; index < claims.size(); index += claims.size() / 8192 + 1) some.push_back(claims[index]);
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
  for (uint32_t triangle = 0; triangle < count; ++triangle) bounds.grow(boxOf(cornersOf(triangle)));
  HostVector<float> claims(count);
  job.pool.forEach(count, kTrianglesPerTask,
                   [&](size_t triangle) { claims[triangle] = claimOf(cornersOf(triangle), bounds); });
  job.throwIfCancelled();

  const float rate = cutsPerClaim(claims, leastClaim, mostExtraBoxes);
  HostVector<uint32_t> firstPieces(count + 1);
  for (uint32_t triangle = 0; triangle < count; ++triangle) {
    firstPieces[triangle + 1] =
        firstPieces[triangle] + 1 + static_cast<uint32_t>(lesser(claims[triangle] * rate, kMostCuts));
  }

  HostVector<Primitive> primitives(firstPieces.back());
  job.pool.forEach(count, kTrianglesPerTask, [&](size_t triangle) {
    const TriangleCorners corners = cornersOf(triangle);
    const Box whole = boxOf(corners);
    const auto pieces =
        std::span(primitives).subspan(firstPieces[triangle], firstPieces[triangle + 1] - firstPieces[triangle]);
    cover(corners, whole, bounds, pieces);
    // The ray test's rounding follows the whole triangle's size, however small the piece.
    for (Primitive& piece : pieces) piece = {piece.box.padded(largest(whole.reach()) * kBoxPadding), idOf(triangle)};
  });
  return primitives;
}

}  // namespace

HostVector<Primitive> coverTriangles(const MeshTriangles& mesh, BuildJob& job) {
  const auto idOf = [](size_t index) { return static_cast<uint32_t>(index); };
  return coverEach(mesh, mesh.count(), idOf, kLeastClaim, kMostExtraBoxes, job);
}

HostVector<Primitive> coverOutsizeTriangles(const MeshTriangles& mesh, std::span<const uint32_t> triangles,
                                            BuildJob& job) {
  if (triangles.empty()) return {};
  const auto count = static_cast<uint32_t>(triangles.size());
  const auto idOf = [triangles](size_t index) { return triangles[index]; };
  return coverEach(mesh, count, idOf, kLeastOutsizeClaim, kMostExtraOutsizeBoxes * mesh.count() / count, job);
}

}  // namespace tessera
