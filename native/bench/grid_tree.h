#pragma once

#include "bench/baseline_kernels.h"
#include "bench/mesh_writer.h"
#include "bvh/binary_tree.h"

namespace tessera {

/// The baselines' binary and 4-wide trees, which share their triangles and their grid.
struct GridTrees {
  HostVector<GridChild> binary, wide4;
  HostVector<Triangle> triangles;
  Vec3 origin, size;
};

GridTrees buildGridTrees(const MeshData& mesh, BuildJob& job);

}  // namespace tessera
