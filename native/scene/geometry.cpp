#include "scene/geometry.h"

#include "scene/compact_form.h"

namespace tessera {

DeviceTree::DeviceTree(Device& device, const MeshTree& tree, const std::shared_ptr<const void>& owner)
    : DeviceTree(blockFrom<WideNode>(device, MemoryUse::kAccelerationStructure, Tier::kNodes, tree.nodes, owner),
                 blockFrom<Triangle>(device, MemoryUse::kAccelerationStructure, Tier::kShapes, tree.triangles, owner),
                 tree.bounds) {}

DeviceTree::DeviceTree(Device& device, TreeOnDevice tree)
    : nodes_(device, MemoryUse::kAccelerationStructure, Tier::kNodes, std::move(tree.nodes)),
      shapes_(device, MemoryUse::kAccelerationStructure, Tier::kShapes, std::move(tree.triangles)),
      bounds_(tree.bounds),
      growth_(tree.growth) {}

DeviceTree::DeviceTree(Device& device, const std::shared_ptr<const WideTree>& tree)
    : DeviceTree(blockFrom<WideNode>(device, MemoryUse::kAccelerationStructure, Tier::kNodes, tree->nodes, tree),
                 blockFrom<uint32_t>(device, MemoryUse::kAccelerationStructure, Tier::kShapes, tree->shapes, tree),
                 tree->bounds) {}

std::optional<DeviceRefit::Original> DeviceTree::asOriginal() const {
  if (!isOnDevice() || isCompact()) return std::nullopt;
  return {{{nodes_.data(), nodes_.bytes()}, {shapes_.data(), shapes_.bytes()}, growth_}};
}

void DeviceTree::allowCompactForm(Device& device, std::shared_ptr<const MeshFile> file,
                                  std::span<const Triangle> first) {
  if (!isCompact()) shapes_.allowCompactForm(compactFormOf(device, shapes_.bytes(), std::move(file), first));
}

void Geometry::noteReads(double hits, double paths) {
  Blocks blocks;
  listBlocks(blocks);
  for (MovableBlock* block : blocks) block->noteReads(hits / paths);
}

}  // namespace tessera
