#include "scene/deforming_mesh.h"

#include <algorithm>
#include <map>

#include "bvh/box_tree.h"
#include "kernel/build/node_encoder.h"
#include "kernel/motion/shutter.h"
#include "scene/table.h"

namespace tessera {
namespace {

struct PosedTree {
  /// Its triangles are each in all poses, and its bounds are those of all.
  MeshTree tree;
  UnfilledVector<WideBoxes> boxes;
};

class DeformingMesh final : public Geometry {
 public:
  /// The last of `files` is the middle one.
  DeformingMesh(Device& device, MeshFiles files, const std::shared_ptr<const PosedTree>& built)
      : Geometry(std::make_shared<DeviceTree>(device, built->tree, built)),
        device_(device),
        files_(std::move(files)),
        boxes_(blockFrom<WideBoxes>(device, MemoryUse::kAccelerationStructure, Tier::kNodes, built->boxes, built)) {
    for (const auto& file : files_) {
      if (!sections_.contains(file.get()))
        sections_.emplace(file.get(),
                          blockFromFile(device, MemoryUse::kGeometry, Tier::kAttributes, file, file->body()));
    }
    poses_.items.resize(files_.size() - 1);
    poses_.seal(device, MemoryUse::kGeometry);
  }

  GeometryKind kind() const override { return GeometryKind::kDeformingMesh; }
  uint32_t slotCount() const override { return meshFile()->slotCount(); }
  uint32_t shapeCount() const override { return meshFile()->triangleCount(); }
  const MeshFile* meshFile() const override { return files_.back().get(); }

  MeshView view(uint64_t* reads) const override {
    MeshView view = viewOf(*meshFile());
    view.reads = reads;
    view.poses = {poses_.data(), reinterpret_cast<const Triangle*>(tree_->shapes()), boxes_.data<WideBoxes>(),
                  static_cast<uint32_t>(poses_.items.size())};
    return view;
  }

  void listBlocks(Blocks& list) override {
    tree_->listBlocks(list);
    list.insert(list.end(), {&boxes_, &poses_.block});
    for (auto& [file, block] : sections_) list.push_back(&block);
  }

  void bind() override {
    for (size_t pose = 0; pose < poses_.items.size(); ++pose) poses_.items[pose] = viewOf(*files_[pose]);
    poses_.write(device_);
  }

 private:
  MeshView viewOf(const MeshFile& file) const { return file.viewAt(sections_.at(&file).data()); }

  Device& device_;
  MeshFiles files_;
  MovableBlock boxes_;
  std::map<const MeshFile*, MovableBlock> sections_;
  Table<MeshView> poses_;
};

PosedTree buildPosedTree(const MeshFile& middleFile, const MeshFiles& files, BuildJob& job) {
  const uint32_t count = middleFile.triangleCount();
  const auto keys = static_cast<uint32_t>(files.size());
  const MeshTriangles middle(middleFile.view(), count);
  requireMainMemory(size_t{count} * keys * (sizeof(Triangle) + sizeof(WideBoxes) / 4), availableMemoryBytes(),
                    "for a deforming mesh's tree alone");
  std::vector<MeshTriangles> poses;
  for (const auto& file : files) {
    MeshView view = file->view();
    view.materialSlots = middleFile.view().materialSlots;
    poses.emplace_back(view, count);
  }

  WideTree tree = buildTreeOfBoxes(
      count, [&](uint32_t triangle) { return middle.box(triangle).unpacked(); }, job);
  PosedTree built{{std::move(tree.nodes), UnfilledVector<Triangle>(size_t{count} * keys), {}, tree.levels}, {}};
  job.pool.forEach(count, 1U << 14, [&](size_t place) {
    for (uint32_t key = 0; key < keys; ++key)
      built.tree.triangles[place * keys + key] = poses[key].shape(tree.shapes[place]);
  });
  // Padded again for the rounding of the way between two poses.
  const auto boxOf = [&](uint32_t key, uint32_t place) {
    return poses[key].box(tree.shapes[place]).padded().padded().unpacked();
  };
  built.boxes = fitKeyedBoxes(built.tree.nodes, keys, boxOf, job);
  for (uint32_t key = 0; key < keys; ++key) built.tree.bounds.grow(NodeEncoder::gridBoxOf(built.boxes[key]));
  return built;
}

}  // namespace

GeometryMaker prepareDeformingMesh(std::shared_ptr<const MeshFile> middle, MeshFiles poses, BuildJob& job) {
  const auto matches = [&](const auto& pose) { return pose->triangleCount() == middle->triangleCount(); };
  if (poses.size() < 2 || poses.size() > kMostMotionKeys || !std::all_of(poses.begin(), poses.end(), matches))
    throw std::invalid_argument("A deforming mesh needs 2 to 17 poses with the same triangles");
  const auto built = std::make_shared<const PosedTree>(buildPosedTree(*middle, poses, job));
  poses.push_back(std::move(middle));
  return [files = std::move(poses), built](Device& device) {
    return std::make_shared<DeformingMesh>(device, files, built);
  };
}

}  // namespace tessera
