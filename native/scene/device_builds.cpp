#include "scene/device_builds.h"

#include <set>

#include "bvh/device_build.h"
#include "kernel/build/node_encoder.h"

namespace tessera {
namespace {

constexpr uint32_t kFewestToRefit = 65536;

/// By a sample. It need not be sure, since a refitted tree is right in any case.
bool haveSameTriangles(const MeshFile& a, const MeshFile& b) {
  if (a.triangleCount() != b.triangleCount()) return false;
  for (size_t index = 0; index < a.triangleCount(); index += a.triangleCount() / 64 + 1) {
    if (memcmp(a.view().triangles + index, b.view().triangles + index, sizeof(Corners)) != 0) return false;
  }
  return true;
}

bool liesAt(const std::optional<DeviceRefit::Original>& tree, const DeviceRefit::Original& place) {
  return tree && tree->nodes.data() == place.nodes.data() && tree->triangles.data() == place.triangles.data();
}

std::optional<DeviceRefit::Original> originalOf(const std::weak_ptr<const DeviceTree>& tree) {
  const std::shared_ptr<const DeviceTree> alive = tree.lock();
  return alive ? alive->asOriginal() : std::nullopt;
}

}  // namespace

DeviceBuilds::DeviceBuilds(Device& device, ThreadPool& pool)
    : device_(device),
      pool_(pool),
      thresholds_{device.info().cuda ? kQuickTreeShapes : kNone, kFewestToRefit},
      clouds_(device, pool) {}

std::function<bool(const MeshFile&)> DeviceBuilds::filterFor(const SceneContents& scene) const {
  std::set<uint32_t> counts;
  for (const auto& [id, mesh] : scene.meshes) {
    if (mesh->kind() == GeometryKind::kMesh && mesh->shapeCount() >= thresholds_.refit)
      counts.insert(mesh->shapeCount());
  }
  return [counts, fewest = thresholds_.build](const MeshFile& file) {
    return file.triangleCount() <= kMaxMeshShapes &&
           (file.triangleCount() >= fewest || counts.contains(file.triangleCount()));
  };
}

void DeviceBuilds::start(const Files& files, const SceneContents& scene) {
  job_ = nullptr;
  orders_.clear();
  clouds_.start({}, 0);
  next_ = 0;
  for (const auto& file : files) {
    const auto twin = std::find_if(scene.meshes.begin(), scene.meshes.end(), [&](const auto& mesh) {
      return mesh.second->kind() == GeometryKind::kMesh && haveSameTriangles(*mesh.second->meshFile(), *file);
    });
    Order& order = orders_.emplace_back(Order{file, {}, nullptr});
    if (twin != scene.meshes.end()) order.original = twin->second->sharedTree();
  }
}

bool DeviceBuilds::takeTurn(double turnMs, double launchMs, size_t usableBytes) {
  const double endMs = device_.times().nowMs() + turnMs;
  const auto hasWork = [this] { return next_ < orders_.size() || !clouds_.done(); };
  while (hasWork()) {
    next_ < orders_.size() ? advance(launchMs, usableBytes) : clouds_.step(launchMs, usableBytes);
    if (device_.times().nowMs() >= endMs) break;
  }
  return hasWork();
}

void DeviceBuilds::advance(double launchMs, size_t usableBytes) {
  try {
    job_ ? step(orders_[next_], launchMs) : begin(orders_[next_], usableBytes);
  } catch (const OutOfMemory&) {
    job_ = nullptr;
    ++next_;
  }
}

void DeviceBuilds::begin(Order& order, size_t usableBytes) {
  const HostMesh mesh = hostMeshOf(*order.file);
  const bool fits = device_.ledger().usedBytes() + DeviceBuild::bytesFor(mesh) <= usableBytes;
  source_ = originalOf(order.original);
  if (fits && source_) {
    job_ = std::make_unique<DeviceRefit>(device_, pool_, mesh, *source_);
  } else if (fits && mesh.triangles >= thresholds_.build) {
    job_ = std::make_unique<DeviceBuild>(device_, pool_, mesh);
  } else {
    ++next_;
  }
}

void DeviceBuilds::step(Order& order, double launchMs) {
  // A refit whose original has moved, or whose result is poor, is begun again as a build.
  if (!source_ || liesAt(originalOf(order.original), *source_)) {
    if (job_->step(launchMs)) return;
    TreeOnDevice tree = job_->finish(launchMs);
    if (isStillGood(tree.growth)) {
      order.tree = std::make_shared<DeviceTree>(device_, std::move(tree));
      order.file->dropPages();
      ++next_;
    }
  }
  order.original = {};
  job_ = nullptr;
}

std::weak_ptr<DeviceTree> DeviceBuilds::treeOf(const MeshFile& file) const {
  const auto order =
      std::find_if(orders_.begin(), orders_.end(), [&](const Order& one) { return one.file.get() == &file; });
  return order != orders_.end() ? order->tree : nullptr;
}

uint64_t DeviceBuilds::shapesDone() const {
  double done = job_ ? job_->progress() * orders_[next_].file->triangleCount() : 0;
  for (const Order& order : orders_) done += order.tree ? order.file->triangleCount() : 0;
  return static_cast<uint64_t>(done + clouds_.pointsDone());
}

void DeviceBuilds::listBlocks(Blocks& list) const {
  for (const Order& order : orders_) {
    if (order.tree) order.tree->listBlocks(list);
  }
  clouds_.listBlocks(list);
}

void DeviceBuilds::giveWay() {
  if (job_) ++next_;
  job_ = nullptr;
  clouds_.giveWay();
}

}  // namespace tessera
