#include "bench/grid_tree.h"

#include <algorithm>

#include "bvh/presplit.h"

namespace tessera {
namespace {

using Subtree = BinaryTree::Subtree;

constexpr uint32_t kLeafTriangles = 4;
/// Where a binary node costs 1.
constexpr float kTriangleCost = 1.2F;
constexpr double kGridSteps = 32768;
constexpr uint32_t kPlaneFlag = 0x8000;
/// Its low planes lie above its high ones. Should padding let a ray in, it only tests the first triangle twice.
constexpr GridChild kNoChild{0x8000FFFF, 0x8000FFFF, 0x8000FFFF, GridChild::kLeaf};

class GridWriter {
 public:
  GridWriter(const BinaryTree& tree, const GridTrees& grid, uint32_t width) : tree_(tree), grid_(grid), width_(width) {}

  HostVector<GridChild> write() {
    writeNode(tree_.root, kGridStackDepth);
    return std::move(children_);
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

  bool isLeaf(Subtree tree) const { return tree.count <= kLeafTriangles && leafCost(tree) <= leastCost(tree); }

  /// Opens the largest child until the node is full. With a stack nearly full, nodes stay binary.
  std::vector<Subtree> childrenOf(Subtree parent, uint32_t stackRoom) const {
    const uint32_t width = tree_.height(parent) + width_ <= stackRoom ? width_ : 2;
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

  uint32_t writeNode(Subtree parent, uint32_t stackRoom) {
    const auto first = static_cast<uint32_t>(children_.size());
    children_.resize(first + width_, kNoChild);
    uint32_t slot = first;
    const std::vector<Subtree> children = childrenOf(parent, stackRoom);
    const auto roomBelow = static_cast<uint32_t>(stackRoom + 1 - children.size());
    for (const Subtree child : children) {
      const uint32_t link =
          isLeaf(child) ? GridChild::kLeaf | child.first << 2 | (child.count - 1) : writeNode(child, roomBelow);
      const Box& box = tree_.box(child);
      children_[slot++] = {planes(box, 0), planes(box, 1), planes(box, 2), link};
    }
    return first;
  }

  const BinaryTree& tree_;
  const GridTrees& grid_;
  uint32_t width_;
  HostVector<GridChild> children_;
};

}  // namespace

GridTrees buildGridTrees(const MeshData& mesh, BuildJob& job) {
  MeshView view{};
  view.positions = mesh.positions.data();
  view.triangles = mesh.triangles.data();
  const MeshTriangles triangles(view, mesh.triangles.size());
  const BinaryTree tree = buildBinaryTree(coverTriangles(triangles, job), kGridTreeHeight, job);

  GridTrees grid;
  const Box bounds = tree.box(tree.root).padded(largest(tree.box(tree.root).size()) / 4096);
  grid.size = bounds.size();
  grid.origin = bounds.low - grid.size;
  for (const Primitive& primitive : tree.primitives) grid.triangles.push_back(triangles.shape(primitive.id));
  grid.binary = GridWriter(tree, grid, 2).write();
  grid.wide4 = GridWriter(tree, grid, 4).write();
  return grid;
}

}  // namespace tessera
