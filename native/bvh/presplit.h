#pragma once

#include <span>

#include "bvh/binary_tree.h"
#include "bvh/mesh_triangles.h"

namespace tessera {

/// Padded boxes that together cover each triangle, with the triangle's number as their id. Most triangles get one.
/// Large ones, whose boxes would overlap much else, get several (Karras and Aila 2013, section 4).
HostVector<Primitive> coverTriangles(const MeshTriangles& mesh, BuildJob& job);

/// How many cuts a claim of 1 earns there.
float cutsPerClaim(const MeshTriangles& mesh, const CuttingGrid& grid);

/// Boxes for some triangles that are far larger than the mesh's others, and so are cut more readily.
HostVector<Primitive> coverOutsizeTriangles(const MeshTriangles& mesh, std::span<const uint32_t> triangles,
                                            BuildJob& job);

}  // namespace tessera
