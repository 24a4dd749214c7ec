#include "bvh/collapse.h"

#include <algorithm>

namespace tessera {
namespace {

using Subtree = BinaryTree::Subtree;

constexpr uint32_t kPrimitivesPerPricing = 16384;
/// As kShapeCost.
constexpr float kLinkCost = 1;

void collectTasks(const BinaryTree& tree, Subtree subtree, std::vector<Subtree>& tasks) {
  if (subtree.count <= kPrimitivesPerPricing) return tasks.push_back(subtree);
  collectTasks(tree, tree.left(subtree), tasks);
  collectTasks(tree, tree.right(subtree), tasks);
}

}  // namespace

Collapse::Collapse(const BinaryTree& tree, uint32_t linkCount, BuildJob& job)
    : tree_(tree), linkCount_(linkCount), table_(tree.nodes.size()) {
  std::vector<Subtree> tasks;
  collectTasks(tree, tree.root, tasks);
  job.pool.forEach(tasks.size(), [&](size_t task) {
    job.throwIfCancelled();
    price(tasks[task], 1);
  });
  price(tree.root, kPrimitivesPerPricing);
}

bool Collapse::fitsInLeaf(Subtree tree) const {
  if (tree.count > kLeafCapacity) return false;
  const Primitive* first = &tree_.primitives[tree.first];
  return tree.isLeaf() ||
         std::all_of(first, first + tree.count, [this](const Primitive& one) { return one.id >= linkCount_; });
}

float Collapse::leafCost(Subtree tree) const {
  if (!fitsInLeaf(tree)) return kLargestFloat;
  return tree_.box(tree).halfArea() * (isLink(tree) ? kLinkCost : kShapeCost) * static_cast<float>(tree.count);
}

SlotCosts Collapse::costsOf(Subtree tree) const {
  return tree.isLeaf() ? SlotCosts::ofLeaf(leafCost(tree)) : table_[tree.node];
}

void Collapse::price(Subtree tree, uint32_t pricedUpToCount) {
  if (tree.count <= pricedUpToCount) return;
  price(tree_.left(tree), pricedUpToCount);
  price(tree_.right(tree), pricedUpToCount);
  table_[tree.node] =
      SlotPlan::of(costsOf(tree_.left(tree)), costsOf(tree_.right(tree)), tree_.box(tree).halfArea(), leafCost(tree))
          .costs;
}

void Collapse::addCheapest(Subtree tree, uint32_t slots, ChildSet& set) const {
  const SlotCosts costs = costsOf(tree);
  while (slots > 1 && costs.in(slots - 1) <= costs.in(slots)) --slots;
  if (slots > 1) return addHalves(tree, slots, set);
  set.children[set.count++] = {tree, fitsInLeaf(tree) && leafCost(tree) <= costs.in(1)};
}

void Collapse::addHalves(Subtree tree, uint32_t slots, ChildSet& set) const {
  const uint32_t leftSlots = divideSlots(costsOf(tree_.left(tree)), costsOf(tree_.right(tree)), slots).leftSlots;
  addCheapest(tree_.left(tree), leftSlots, set);
  addCheapest(tree_.right(tree), slots - leftSlots, set);
}

void Collapse::addLevels(Subtree tree, uint32_t levels, ChildSet& set) const {
  if (levels == 0 || tree.isLeaf()) return addCheapest(tree, 1, set);
  addLevels(tree_.left(tree), levels - 1, set);
  addLevels(tree_.right(tree), levels - 1, set);
}

ChildSet Collapse::childrenOf(Subtree parent, uint32_t levels) const {
  if (!parent.isLeaf()) {
    ChildSet cheapest;
    addHalves(parent, kNodeSlots, cheapest);
    const auto fits = [&](const ChildSet::Child& child) {
      return child.leaf || tree_.height(child.tree) <= (levels - 1) * kBinaryLevelsPerNode;
    };
    if (std::all_of(cheapest.children.begin(), cheapest.children.begin() + cheapest.count, fits)) return cheapest;
  }
  ChildSet shallowest;
  addLevels(parent, kBinaryLevelsPerNode, shallowest);
  return shallowest;
}

}  // namespace tessera
