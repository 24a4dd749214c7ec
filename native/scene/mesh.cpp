#include "scene/mesh.h"

#include "bvh/presplit.h"

namespace tessera {
namespace {
constexpr size_t kTrianglesPerTask = 16384;
constexpr uint32_t kLargeMeshTriangles = 65536;
}  // namespace

MeshTree buildMeshTree(const MeshView& mesh, uint32_t triangleCount, const Affine& transform, BuildJob& job) {
  if (triangleCount > kMaxMeshShapes) throw std::runtime_error("A mesh may have up to 134 million triangles");
  const auto cornersOf = [&](size_t triangle) {
    const Corners corners = mesh.triangles[triangle];
    return std::array{transform.point(mesh.positions[corners.a]), transform.point(mesh.positions[corners.b]),
                      transform.point(mesh.positions[corners.c])};
  };
  WideTree tree = buildTreeOfShapes(coverTriangles(triangleCount, cornersOf, job), Triangle::kQuads, job);
  HostVector<Triangle> triangles(tree.placement.size());
  job.pool.forEach(triangles.size(), kTrianglesPerTask, [&](size_t place) {
    const uint32_t triangle = tree.placement[place];
    const auto [a, b, c] = cornersOf(triangle);
    triangles[place] = Triangle::of(a, b, c, triangle, mesh.materialSlots[triangle]);
  });
  return {std::move(tree.nodes), std::move(triangles), tree.bounds, tree.levels};
}

std::vector<PreparedMesh> prepareMeshes(std::vector<std::shared_ptr<const MeshFile>> files, BuildJob& job) {
  std::vector<PreparedMesh> meshes(files.size());
  const auto buildIf = [&](size_t index, bool large) {
    const MeshFile& file = *files[index];
    if ((file.triangleCount() >= kLargeMeshTriangles) != large) return;
    meshes[index] = {files[index], buildMeshTree(file.view(), file.triangleCount(), kIdentity, job)};
  };
  for (size_t index = 0; index < files.size(); ++index) buildIf(index, true);
  job.pool.forEach(files.size(), [&](size_t index) { buildIf(index, false); });
  return meshes;
}

DeviceTree::DeviceTree(Device& device, const MeshTree& tree) : bounds_(tree.bounds) {
  const size_t nodeBytes = std::span(tree.nodes).size_bytes();
  const size_t triangleBytes = std::span(tree.triangles).size_bytes();
  block_ = {device, MemoryUse::kAccelerationStructure, nodeBytes + triangleBytes};
  device.upload(block_.data(), tree.nodes.data(), nodeBytes);
  device.upload(block_.data() + nodeBytes, tree.triangles.data(), triangleBytes);
}

}  // namespace tessera
