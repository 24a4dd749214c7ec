#include "bvh/mesh_job.h"

namespace tessera {

MeshJob::MeshJob(Device& device, ThreadPool& pool, const HostMesh& mesh, uint32_t stages)
    : DeviceJob(device, pool, stages, SIZE_MAX) {
  const auto& [view, vertices, triangles] = mesh;
  Vec3* positions = nullptr;
  Corners* corners = nullptr;
  uint16_t* slots = nullptr;
  const size_t slotCount = view.materialSlots != nullptr ? triangles : 0;
  meshBlock_ = allocateFor(arrayOf(positions, vertices), arrayOf(corners, triangles), arrayOf(slots, slotCount));
  mesh_ = {positions, corners, slotCount > 0 ? slots : nullptr, triangles};
  addUpload(positions, view.positions, vertices * sizeof(Vec3));
  addUpload(corners, view.triangles, triangles * sizeof(Corners));
  addUpload(slots, view.materialSlots, slotCount * sizeof(uint16_t));
}

}  // namespace tessera
