#pragma once

#include <stdexcept>

#include "bvh/packed_box.h"
#include "kernel/build/cutting.h"
#include "kernel/shading/scene_view.h"
#include "kernel/traversal/triangle.h"

namespace tessera {

/// A mesh's triangles as a transform moves them. The mesh's arrays must outlive it.
class MeshTriangles {
 public:
  /// Throws if there are more than a tree can name.
  MeshTriangles(const MeshView& mesh, uint32_t count, const Affine& transform = kIdentity)
      : mesh_(mesh),
        count_(count),
        columnX_(lanesOf({transform.x.x, transform.y.x, transform.z.x})),
        columnY_(lanesOf({transform.x.y, transform.y.y, transform.z.y})),
        columnZ_(lanesOf({transform.x.z, transform.y.z, transform.z.z})),
        translation_(lanesOf(transform.translation())) {
    if (count > kMaxMeshShapes) throw std::runtime_error("A mesh may have up to 134 million triangles");
  }

  uint32_t count() const { return count_; }

  TriangleCorners corners(size_t triangle) const {
    const auto [a, b, c] = mesh_.triangles[triangle];
    return {vectorOf(position(a)), vectorOf(position(b)), vectorOf(position(c))};
  }

  PackedBox box(size_t triangle) const {
    const Corners corners = mesh_.triangles[triangle];
    const __m128 a = position(corners.a);
    const __m128 b = position(corners.b);
    const __m128 c = position(corners.c);
    return {_mm_min_ps(_mm_min_ps(a, b), c), _mm_max_ps(_mm_max_ps(a, b), c)};
  }

  /// As a tree stores it.
  Triangle shape(uint32_t triangle) const {
    const auto [a, b, c] = corners(triangle);
    return Triangle::of(a, b, c, triangle, mesh_.materialSlots != nullptr ? mesh_.materialSlots[triangle] : 0);
  }

 private:
  /// Rounds as Affine::point does.
  __m128 position(uint32_t vertex) const {
    const Vec3& p = mesh_.positions[vertex];
    return _mm_fmadd_ps(columnX_, _mm_set1_ps(p.x), _mm_fmadd_ps(columnY_, _mm_set1_ps(p.y), columnZ_ * p.z)) +
           translation_;
  }

  MeshView mesh_;
  uint32_t count_;
  __m128 columnX_, columnY_, columnZ_, translation_;
};

}  // namespace tessera
