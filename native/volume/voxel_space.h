// Where a grid's voxels lie in its file's coordinates.
#pragma once
#include <array>
#include <cmath>
#include <functional>

namespace tessera::volume {

using Point = std::array<double, 3>;
using PointMap = std::function<Point(const Point&)>;
/// The top three rows of a matrix, row by row.
using Affine = std::array<double, 12>;

/// Sample (i, j, k) lies at toFile({i, j, k}).
struct VoxelSpace {
  PointMap toFile, fromFile;
  /// If not, it is a camera's frustum.
  bool isAffine = true;

  static VoxelSpace ofCubes(double side) {
    const auto scaling = [](double by) {
      return [by](const Point& p) { return Point{by * p[0], by * p[1], by * p[2]}; };
    };
    return {.toFile = scaling(side), .fromFile = scaling(1 / side)};
  }

  /// The transform that puts its origin on the voxel `at`, and has that voxel's edges.
  Affine around(const Point& at) const {
    const Point origin = toFile(at);
    Affine matrix{};
    for (size_t axis = 0; axis < 3; ++axis) {
      Point next = at;
      next[axis] += 1;
      const Point end = toFile(next);
      for (size_t row = 0; row < 3; ++row) matrix[4 * row + axis] = end[row] - origin[row];
      matrix[4 * axis + 3] = origin[axis];
    }
    return matrix;
  }

  /// The side of a cube as large as the voxel `at`.
  double voxelSize(const Point& at = {}) const {
    const Affine m = around(at);
    return std::cbrt(std::abs(m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
                              m[2] * (m[4] * m[9] - m[5] * m[8])));
  }
};

}  // namespace tessera::volume
