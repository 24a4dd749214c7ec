#pragma once

#include <array>
#include <functional>

#include "bvh/binary_tree.h"

namespace tessera {

using TriangleCorners = std::array<Vec3, 3>;

/// Padded boxes that together cover each triangle, with the triangle's number as their id. Most triangles get one.
/// Large ones, whose boxes would overlap much else, get several (Karras and Aila 2013, section 4).
HostVector<Primitive> coverTriangles(uint32_t count, const std::function<TriangleCorners(size_t)>& cornersOf,
                                     BuildJob& job);

}  // namespace tessera
