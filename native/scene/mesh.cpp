#include "scene/mesh.h"

namespace tessera {
namespace {
constexpr uint32_t kLargeMeshTriangles = 65536;
}  // namespace

MeshTree buildMeshTree(const MeshFile& file, const Affine& transform, BuildJob& job) {
  const MeshTriangles mesh(file.view(), file.triangleCount(), transform);
  if (mesh.count() > kMaxMeshShapes) throw std::runtime_error("A mesh may have up to 134 million triangles");
  return mesh.count() < kQuickTreeTriangles ? buildThoroughTree(mesh, job) : buildQuickTree(mesh, job);
}

std::vector<PreparedMesh> prepareMeshes(std::vector<std::shared_ptr<const MeshFile>> files, BuildJob& job) {
  std::vector<PreparedMesh> meshes(files.size());
  const auto buildIf = [&](size_t index, bool large) {
    const MeshFile& file = *files[index];
    if ((file.triangleCount() >= kLargeMeshTriangles) != large) return;
    meshes[index] = {files[index], buildMeshTree(file, kIdentity, job)};
    file.dropPages();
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
