#pragma once

#include "bvh/build_job.h"
#include "bvh/mesh_triangles.h"
#include "host/host_memory.h"

namespace tessera {

/// A mesh's nodes and triangles, on the host. The root is the first node.
struct MeshTree {
  UnfilledVector<WideNode> nodes;
  UnfilledVector<Triangle> triangles;
  Box bounds;
  uint32_t levels = 0;
};

/// The best tree: by the surface area heuristic down to each triangle.
MeshTree buildThoroughTree(const MeshTriangles& mesh, BuildJob& job);

/// Nearly as good a tree in a fraction of the time and memory. The heuristic places only the outsize triangles, and
/// small bunches of the others (after Pantaleoni and Luebke 2010).
MeshTree buildQuickTree(const MeshTriangles& mesh, BuildJob& job);

}  // namespace tessera
