#include "bvh/mesh_tree.h"
#include "bvh/presplit.h"
#include "bvh/wide_tree.h"

namespace tessera {
namespace {
constexpr size_t kShapesPerTask = 16384;
}  // namespace

MeshTree buildThoroughTree(const MeshTriangles& mesh, BuildJob& job) {
  WideTree tree = buildTreeOfShapes(coverTriangles(mesh, job), Triangle::kQuads, job);
  UnfilledVector<Triangle> triangles(tree.shapes.size());
  job.pool.forEach(triangles.size(), kShapesPerTask,
                   [&](size_t place) { triangles[place] = mesh.shape(tree.shapes[place]); });
  return {std::move(tree.nodes), std::move(triangles), tree.bounds, tree.levels};
}

}  // namespace tessera
