#pragma once

#include "bvh/build_job.h"
#include "bvh/mesh_triangles.h"
#include "host/host_memory.h"

namespace tessera {

/// A mesh's triangles by number, in two rising lists.
struct SizeClasses {
  /// Those far larger than most, which would swell the box of any cluster. A scan has none.
  HostVector<uint32_t> outsize;
  UnfilledVector<uint32_t> ordinary;
  Box ordinaryBounds;
};

SizeClasses classifyBySize(const MeshTriangles& mesh, BuildJob& job);

}  // namespace tessera
