#include "tests/device_trees.h"

#include "bvh/device_build.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

/// With no vertex shared.
struct LooseTriangles {
  MeshData data;

  explicit LooseTriangles(const MeshTriangles& mesh) {
    for (uint32_t triangle = 0; triangle < mesh.count(); ++triangle) {
      const auto [a, b, c] = mesh.corners(triangle);
      data.addTriangle(a, b, c);
    }
  }

  MeshView view() const {
    MeshView view{};
    view.positions = data.positions.data();
    view.triangles = data.triangles.data();
    return view;
  }
};

}  // namespace

MeshTree readTree(Device& device, const TreeOnDevice& tree) {
  MeshTree copy{UnfilledVector<WideNode>(tree.nodes.size() / sizeof(WideNode)),
                UnfilledVector<Triangle>(tree.triangles.size() / sizeof(Triangle)), tree.bounds, 0};
  device.copy(copy.nodes.data(), tree.nodes.data(), tree.nodes.size());
  device.copy(copy.triangles.data(), tree.triangles.data(), tree.triangles.size());
  std::vector<uint32_t> levels(copy.nodes.size(), 1);
  for (size_t node = 0; node < levels.size(); ++node) {
    const uint32_t children = copy.nodes[node].boxes.children;
    for (uint32_t child = 0; child < countBits(children & 0xFFU); ++child)
      levels.at((children >> 8) + child) = levels[node] + 1;
    copy.levels = std::max(copy.levels, levels[node]);
  }
  return copy;
}

MeshTree buildOnDevice(const MeshTriangles& mesh, BuildJob& job) {
  const std::unique_ptr<Device> device = openTestedDevice();
  const LooseTriangles loose(mesh);
  return readTree(*device, DeviceBuild(*device, job.pool, {loose.view(), 3 * mesh.count(), mesh.count()}).finish(8));
}

MeshTree refitOnDevice(const MeshTriangles& mesh, BuildJob& job) {
  const std::unique_ptr<Device> device = openTestedDevice();
  const LooseTriangles loose(mesh);
  const Affine before{{0.9F, 0.05F, 0, 0}, {0, 0.97F, 0, 0}, {-0.02F, 0, 0.95F, 0}};
  const MeshTree old = buildThoroughTree({loose.view(), mesh.count(), before}, job);
  const DeviceRefit::Original original{std::as_bytes(std::span(old.nodes)), std::as_bytes(std::span(old.triangles))};
  return readTree(*device,
                  DeviceRefit(*device, job.pool, {loose.view(), 3 * mesh.count(), mesh.count()}, original).finish(0));
}

}  // namespace tessera
