#include "scene/placement.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace tessera {
namespace {

constexpr double kWorstCondition = 256;
/// Past this stretch or squeeze, a ray in the mesh's space could leave the range that traversal is safe in.
constexpr double kLargestScale = 1e7;

using Matrix = std::array<std::array<double, 3>, 3>;

Matrix linearPartOf(const Affine& transform) {
  const auto row = [](Vec4 v) { return std::array<double, 3>{v.x, v.y, v.z}; };
  return {row(transform.x), row(transform.y), row(transform.z)};
}

/// The inverse times the determinant.
Matrix adjugateOf(const Matrix& m) {
  Matrix adjugate{};
  for (size_t row = 0; row < 3; ++row) {
    for (size_t column = 0; column < 3; ++column) {
      const auto at = [&](size_t down, size_t across) { return m[(row + down) % 3][(column + across) % 3]; };
      adjugate[column][row] = at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
    }
  }
  return adjugate;
}

double largestEntry(const Matrix& m) {
  double entry = 0;
  for (const auto& row : m) entry = std::max({entry, std::abs(row[0]), std::abs(row[1]), std::abs(row[2])});
  return entry;
}

/// The largest row sum of |a| |b|.
double absoluteProductNorm(const Matrix& a, const Matrix& b) {
  double norm = 0;
  for (const auto& row : a) {
    double sum = 0;
    for (size_t inner = 0; inner < 3; ++inner) {
      sum += std::abs(row[inner]) * (std::abs(b[inner][0]) + std::abs(b[inner][1]) + std::abs(b[inner][2]));
    }
    norm = std::max(norm, sum);
  }
  return norm;
}

Affine moveBy(Vec3 offset) { return {{1, 0, 0, offset.x}, {0, 1, 0, offset.y}, {0, 0, 1, offset.z}}; }

}  // namespace

void requireInRange(const Affine& meshToWorld, const Box& bounds, const std::string& id) {
  const Vec3 reach = meshToWorld.magnitude(bounds.reach());
  // Written so that NaN fails.
  if (reach.x + reach.y + reach.z <= 4 * kLargestCoordinate) return;
  throw std::runtime_error("'" + id + "' lies too far out: coordinates go up to 1e15");
}

std::optional<Placement> place(const Affine& meshToWorld) {
  const Matrix linear = linearPartOf(meshToWorld);
  const Matrix adjugate = adjugateOf(linear);
  if (largestEntry(adjugate) == 0) return std::nullopt;
  const double determinant =
      linear[0][0] * adjugate[0][0] + linear[0][1] * adjugate[1][0] + linear[0][2] * adjugate[2][0];
  const double condition = absoluteProductNorm(linear, adjugate) / std::abs(determinant);
  const double scale = std::max(largestEntry(linear), largestEntry(adjugate) / std::abs(determinant));
  const Vec3 offset = meshToWorld.translation();

  if (!(condition <= kWorstCondition && scale <= kLargestScale)) {
    Affine baked = meshToWorld;
    baked.x.w = baked.y.w = baked.z.w = 0;
    return Placement{baked, moveBy(offset), moveBy(-offset), 1, determinant < 0};
  }
  const auto inverseRow = [&](const std::array<double, 3>& row) {
    const auto entry = [&](double value) { return static_cast<float>(value / determinant); };
    return Vec4{entry(row[0]), entry(row[1]), entry(row[2]),
                entry(-(row[0] * offset.x + row[1] * offset.y + row[2] * offset.z))};
  };
  return Placement{std::nullopt,
                   meshToWorld,
                   {inverseRow(adjugate[0]), inverseRow(adjugate[1]), inverseRow(adjugate[2])},
                   static_cast<float>(condition),
                   determinant < 0};
}

Affine withSomeThickness(const Affine& meshToWorld) {
  const std::optional<Placement> placement = place(meshToWorld);
  if (!placement || !placement->baked) return meshToWorld;
  // Of a flat transform, the adjugate's transpose takes the lost axis to the normal of what is left.
  const Matrix linear = linearPartOf(meshToWorld);
  const Matrix adjugate = adjugateOf(linear);
  const double scale = (placement->mirrored ? -1 : 1) * largestEntry(linear) / largestEntry(adjugate) / 64;
  const auto thickened = [&](Vec4 row, size_t index) {
    const auto added = [&](size_t column) { return static_cast<float>(adjugate[column][index] * scale); };
    return row + Vec4{added(0), added(1), added(2), 0};
  };
  return {thickened(meshToWorld.x, 0), thickened(meshToWorld.y, 1), thickened(meshToWorld.z, 2)};
}

Box transformedBox(const Affine& transform, const Box& box) {
  Box moved;
  for (uint32_t corner = 0; corner < 8; ++corner) {
    const auto pick = [&](uint32_t axis) { return ((corner >> axis & 1U) != 0 ? box.high : box.low)[axis]; };
    moved.grow(transform.point({pick(0), pick(1), pick(2)}));
  }
  return moved;
}

Box Placement::worldBounds(const Box& treeBounds) const {
  const Box box = transformedBox(treeToWorld, treeBounds);
  return box.padded(largest(treeToWorld.magnitude(treeBounds.reach())) * kBoxPadding * (1.0F + condition));
}

}  // namespace tessera
