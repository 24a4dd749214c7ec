#include "scene/cloud.h"

namespace tessera {

DeviceCloud::DeviceCloud(Device& device, const CloudFile& file, BuiltCloud built)
    : Geometry(std::make_shared<DeviceTree>(
          MovableBlock(device, MemoryUse::kAccelerationStructure, Tier::kNodes, std::move(built.nodes)),
          MovableBlock(device, MemoryUse::kGeometry, Tier::kShapes, std::move(built.points)), built.bounds)),
      device_(device),
      paints_(device, MemoryUse::kGeometry, Tier::kAttributes, std::move(built.paints)),
      intensities_(device, MemoryUse::kGeometry, Tier::kAttributes, std::move(built.intensities)),
      levels_(std::move(built.tree)),
      core_(built.core),
      spacing_(built.usual.spacing),
      hasColors_(file.hasColors()),
      hasClasses_(file.hasClasses()),
      sizing_(PointStyle::largestFor(spacing_)) {}

CloudTree DeviceCloud::cloudTree() const {
  return {reinterpret_cast<CloudPoint*>(tree_->shapes()) + 1, levels_.count, tree_->nodes(), levels_.levelEnds,
          !tree_->isOnDevice()};
}

MeshView DeviceCloud::view(uint64_t* reads) const {
  const CloudTree now = cloudTree();
  MeshView view{};
  view.reads = reads;
  view.cloud = {now.points, now.nodes, paints_.data<uint32_t>(), intensities_.data<uint8_t>(), hasColors_, hasClasses_};
  return view;
}

void DeviceCloud::listBlocks(Blocks& list) {
  tree_->listBlocks(list);
  for (MovableBlock* block : {&paints_, &intensities_}) {
    if (block->bytes() > 0) list.push_back(block);
  }
}

void DeviceCloud::takeStyle(const PointStyle& style, ThreadPool& pool, double launchMs) {
  const PointSizing sizing = style.sizingFor(spacing_);
  if (sizing == sizing_) return;
  CloudRefit(device_, pool, cloudTree(), sizing).run(launchMs);
  sizing_ = sizing;
}

}  // namespace tessera
