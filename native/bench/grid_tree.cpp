#include "bench/grid_tree.h"

#include <algorithm>

#include "bvh/presplit.h"
#include "scene/placement.h"

namespace tessera {
namespace {

using Subtree = BinaryTree::Subtree;

constexpr uint32_t kLeafTriangles = 4;
/// Where a binary node costs 1.
constexpr float kTriangleCost = 1.2F;
constexpr double kGridSteps = 32768;
constexpr uint32_t kPlaneFlag = 0x8000;
/// A low plane above its high one.
constexpr uint32_t kNoPlanes = 0x8000FFFF;

/// The trees of one width, as they are written.
struct HostForest {
  uint32_t width;
  HostVector<GridChild> children;
  HostVector<uint32_t> parents;
  std::vector<GridRoot> roots;
};

class GridWriter {
 public:
  /// With no `firstTriangle` it is a top level, whose leaves are one instance each.
  GridWriter(const BinaryTree& tree, HostForest& forest, std::optional<uint32_t> firstTriangle)
      : tree_(tree), forest_(forest), firstTriangle_(firstTriangle) {
    const Box bounds = tree.box(tree.root).padded(largest(tree.box(tree.root).size()) / 4096);
    grid_ = {bounds.low - bounds.size(), 0, bounds.size()};
  }

  void write() {
    grid_.link = writeNode(tree_.root, kGridStackDepth, kNone);
    forest_.roots.push_back(grid_);
  }

 private:
  float leafCost(Subtree tree) const {
    return tree_.box(tree).halfArea() * kTriangleCost * static_cast<float>(tree.count);
  }

  float leastCost(Subtree tree) const {
    if (tree.isLeaf()) return leafCost(tree);
    return std::min(leafCost(tree),
                    tree_.box(tree).halfArea() + leastCost(tree_.left(tree)) + leastCost(tree_.right(tree)));
  }

  bool isLeaf(Subtree tree) const {
    return tree.count <= (firstTriangle_ ? kLeafTriangles : 1) && leafCost(tree) <= leastCost(tree);
  }

  /// Opens the largest child until the node is full. With a stack nearly full, nodes stay binary.
  std::vector<Subtree> childrenOf(Subtree parent, uint32_t stackRoom) const {
    const uint32_t width = tree_.height(parent) + forest_.width <= stackRoom ? forest_.width : 2;
    std::vector<Subtree> children{parent};
    const auto priority = [this](Subtree tree) { return isLeaf(tree) ? -1.0F : tree_.box(tree).halfArea(); };
    while (children.size() < width) {
      const auto widest = std::max_element(children.begin(), children.end(),
                                           [&](Subtree a, Subtree b) { return priority(a) < priority(b); });
      if (isLeaf(*widest)) break;
      const Subtree opened = *widest;
      *widest = tree_.left(opened);
      children.push_back(tree_.right(opened));
    }
    return children;
  }

  uint32_t planes(const Box& box, uint32_t axis) const {
    const auto steps = [&](Vec3 corner) {
      return ((static_cast<double>(corner[axis]) - grid_.origin[axis]) / grid_.size[axis] - 1) * kGridSteps;
    };
    constexpr double kSlackSteps = 1.0 / 16;
    return (kPlaneFlag | static_cast<uint32_t>(steps(box.low) - kSlackSteps)) |
           (kPlaneFlag | static_cast<uint32_t>(std::ceil(steps(box.high) + kSlackSteps))) << 16;
  }

  uint32_t leafLink(Subtree leaf) const {
    const uint32_t first = firstTriangle_ ? *firstTriangle_ + leaf.first : tree_.primitives[leaf.first].id;
    return GridChild::kLeaf | first << 2 | (leaf.count - 1);
  }

  uint32_t writeNode(Subtree parent, uint32_t stackRoom, uint32_t parentSlot) {
    const auto first = static_cast<uint32_t>(forest_.children.size());
    // Should padding let a ray into an empty slot, it only tests the first primitive twice.
    forest_.children.resize(first + forest_.width, {kNoPlanes, kNoPlanes, kNoPlanes, leafLink({0, 1})});
    forest_.parents.push_back(parentSlot);
    uint32_t slot = first;
    const std::vector<Subtree> children = childrenOf(parent, stackRoom);
    const auto roomBelow = static_cast<uint32_t>(stackRoom + 1 - children.size());
    for (const Subtree child : children) {
      const uint32_t link = isLeaf(child) ? leafLink(child) : writeNode(child, roomBelow, slot);
      const Box& box = tree_.box(child);
      forest_.children[slot++] = {planes(box, 0), planes(box, 1), planes(box, 2), link};
    }
    return first;
  }

  const BinaryTree& tree_;
  HostForest& forest_;
  std::optional<uint32_t> firstTriangle_;
  GridRoot grid_{};
};

}  // namespace

GridForests::GridForests(Device& device, BenchScene scene, BuildJob& job) {
  std::array<HostForest, 2> forests{{{2, {}, {}, {}}, {4, {}, {}, {}}}};
  const auto write = [&](const BinaryTree& tree, std::optional<uint32_t> firstTriangle) {
    job.pool.forEach(forests.size(), [&](size_t index) { GridWriter(tree, forests[index], firstTriangle).write(); });
  };
  HostVector<Triangle> triangles;
  std::vector<Box> bounds;
  for (const MeshData& mesh : scene.meshes) {
    MeshView view{};
    view.positions = mesh.positions.data();
    view.triangles = mesh.triangles.data();
    const MeshTriangles source(view, mesh.triangles.size());
    const BinaryTree tree = buildBinaryTree(coverTriangles(source, job), kGridTreeHeight, job);
    write(tree, triangles.size());
    for (const Primitive& primitive : tree.primitives) triangles.push_back(source.shape(primitive.id));
    bounds.push_back(tree.box(tree.root));
  }

  HostVector<Primitive> boxes;
  std::array<HostVector<GridInstance>, 2> instances;
  for (const PlacedMesh& placed : scene.instances) {
    const Placement placement = place(placed.meshToWorld).value();
    boxes.push_back({placement.worldBounds(bounds[placed.mesh]), static_cast<uint32_t>(boxes.size())});
    for (size_t index = 0; index < forests.size(); ++index)
      instances[index].push_back({placement.worldToTree, forests[index].roots[placed.mesh]});
  }
  if (!boxes.empty()) write(buildBinaryTree(std::move(boxes), kGridTreeHeight, job), std::nullopt);

  constexpr MemoryUse kUse = MemoryUse::kAccelerationStructure;
  triangles_ = {device, kUse, triangles};
  for (size_t index = 0; index < forests.size(); ++index) {
    const HostForest& forest = forests[index];
    forests_[index] = {{device, kUse, forest.children},
                       {device, kUse, forest.parents},
                       {device, kUse, instances[index]},
                       forest.roots.back()};
  }
}

GridForestView GridForests::view(uint32_t width) const {
  const Forest& forest = forests_[width == 2 ? 0 : 1];
  return {forest.children.data(), forest.parents.data(), triangles_.data(), forest.instances.data(), forest.root};
}

}  // namespace tessera
