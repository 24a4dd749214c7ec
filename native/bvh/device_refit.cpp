#include "bvh/device_refit.h"

namespace tessera {

DeviceRefit::DeviceRefit(Device& device, ThreadPool& pool, const HostMesh& mesh, const Original& original)
    : MeshJob(device, pool, mesh, 1) {
  const auto nodeCount = static_cast<uint32_t>(original.nodes.size() / sizeof(WideNode));
  RefittedNode* refitted = nullptr;
  scratch_ = allocateFor(arrayOf(refitted, nodeCount));
  device.zero(refitted, nodeCount * sizeof(RefittedNode));
  tree_.nodes = allocate(original.nodes.size());
  tree_.triangles = allocate(original.triangles.size());
  addCopy(tree_.nodes.data(), original.nodes);
  addCopy(tree_.triangles.data(), original.triangles);
  for (uint32_t round = 1; round <= kMaxTreeLevels; ++round) {
    addPass(RefitKernel{{},
                        mesh_,
                        round,
                        reinterpret_cast<WideNode*>(tree_.nodes.data()),
                        nodeCount,
                        reinterpret_cast<Triangle*>(tree_.triangles.data()),
                        refitted,
                        &findingsOnDevice()->areas});
  }
  then([this, refitted, growth = original.growth] {
    device_.copy(&tree_.bounds, &refitted->box, sizeof(Box));
    const RefitAreas areas = findings().areas;
    tree_.growth = areas.before > 0 ? growth * areas.after / areas.before : INFINITY;
  });
}

}  // namespace tessera
