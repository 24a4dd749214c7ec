#include "scene/mesh.h"

namespace tessera {
namespace {
constexpr uint32_t kLargeMeshTriangles = 65536;
/// A triangle and its share of the nodes, in the leanest trees.
constexpr size_t kTreeBytesPerTriangle = 60;
}  // namespace

MeshTree buildMeshTree(const MeshFile& file, const Affine& transform, BuildJob& job) {
  const MeshTriangles mesh(file.view(), file.triangleCount(), transform);
  return mesh.count() < kQuickTreeShapes ? buildThoroughTree(mesh, job) : buildQuickTree(mesh, job);
}

HostMesh hostMeshOf(const MeshFile& file) {
  HostMesh mesh{file.view(), file.vertexCount(), file.triangleCount()};
  if (file.slotCount() == 1) mesh.view.materialSlots = nullptr;
  return mesh;
}

std::vector<PreparedMesh> prepareMeshes(std::vector<std::shared_ptr<const MeshFile>> files, BuildJob& job,
                                        size_t availableBytes) {
  size_t triangles = 0;
  for (const auto& file : files) triangles += file->triangleCount();
  requireMainMemory(triangles * kTreeBytesPerTriangle, availableBytes, "for the meshes' trees alone");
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

std::shared_ptr<Geometry> PreparedMesh::geometryOn(Device& device) const {
  if (make) return make(device);
  return file ? std::make_shared<DeviceMesh>(device, *this) : std::shared_ptr(cloud);
}

DeviceMesh::DeviceMesh(Device& device, const PreparedMesh& mesh)
    : Geometry(mesh.tree.nodes.empty() ? std::shared_ptr(mesh.onDevice)
                                       : std::make_shared<DeviceTree>(device, mesh.tree)),
      file_(mesh.file),
      sections_(blockFromFile(device, MemoryUse::kGeometry, Tier::kAttributes, file_, file_->body())) {
  tree_->allowCompactForm(device, file_, mesh.tree.triangles);
}

MeshView DeviceMesh::view(uint64_t* reads) const {
  MeshView view = file_->viewAt(sections_.data());
  view.reads = reads;
  if (tree_->isCompact()) view.tags = reinterpret_cast<const uint32_t*>(tree_->shapes());
  return view;
}

void DeviceMesh::listBlocks(Blocks& list) {
  tree_->listBlocks(list);
  list.push_back(&sections_);
}

}  // namespace tessera
