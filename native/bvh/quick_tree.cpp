#include "bvh/bunch_layer.h"
#include "bvh/mesh_tree.h"
#include "bvh/presplit.h"
#include "bvh/size_classes.h"

namespace tessera {

/// The ordinary triangles are stored first, bunch by bunch, and then the pieces of the outsize ones.
MeshTree buildQuickTree(const MeshTriangles& mesh, BuildJob& job) {
  constexpr size_t kPiecesPerTask = 16384;
  SizeClasses classes = classifyBySize(mesh, job);
  HostVector<Primitive> pieces = coverOutsizeTriangles(mesh, classes.outsize, job);
  const auto ordinaryCount = static_cast<uint32_t>(classes.ordinary.size());
  UnfilledVector<Triangle> triangles(ordinaryCount + pieces.size());
  BunchLayer layer([&](uint32_t triangle) { return mesh.box(triangle); },
                   [&](uint32_t place, uint32_t triangle) { triangles[place] = mesh.shape(triangle); }, job);
  std::vector<std::vector<Primitive>> links = layer.bunchUp(classes.ordinary, classes.ordinaryBounds);
  classes = {};
  WideTree tree = layer.buildOver(std::move(links), std::move(pieces), ordinaryCount);
  job.pool.forEach(tree.shapes.size(), kPiecesPerTask, [&](size_t place) {
    triangles[ordinaryCount + place] = mesh.shape(tree.shapes[place] - layer.count());
  });
  return {std::move(tree.nodes), std::move(triangles), tree.bounds, tree.levels};
}

}  // namespace tessera
