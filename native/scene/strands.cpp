#include "scene/strands.h"

#include "bvh/strand_tree.h"

namespace tessera {
namespace {

class DeviceStrands final : public Geometry {
 public:
  DeviceStrands(Device& device, const std::shared_ptr<const StrandFile>& file, float widthScale,
                const std::shared_ptr<const WideTree>& tree)
      : Geometry(std::make_shared<DeviceTree>(device, tree)),
        file_(file),
        widthScale_(widthScale),
        // Traversal reads the points.
        sections_(blockFromFile(device, MemoryUse::kGeometry, Tier::kShapes, file, file->body())) {}

  GeometryKind kind() const override { return GeometryKind::kStrands; }
  uint32_t shapeCount() const override { return file_->pointCount(); }
  bool hasColors() const override { return file_->hasColors(); }

  MeshView view(uint64_t* reads) const override {
    MeshView view = file_->viewAt(sections_.data(), widthScale_);
    view.reads = reads;
    view.strands.segments = reinterpret_cast<const uint32_t*>(tree_->shapes());
    return view;
  }

  void listBlocks(Blocks& list) override {
    tree_->listBlocks(list);
    list.push_back(&sections_);
  }

 private:
  std::shared_ptr<const StrandFile> file_;
  float widthScale_;
  MovableBlock sections_;
};

}  // namespace

GeometryMaker prepareStrands(std::shared_ptr<const StrandFile> file, float widthScale, BuildJob& job,
                             uint32_t mostPieces) {
  const auto tree = std::make_shared<const WideTree>(
      buildStrandTree(file->viewAt(file->body().data(), widthScale).strands, file->pointCount(), job, mostPieces));
  return [file = std::move(file), widthScale, tree](Device& device) {
    return std::make_shared<DeviceStrands>(device, file, widthScale, tree);
  };
}

}  // namespace tessera
