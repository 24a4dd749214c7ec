#include "bvh/collapse.h"

#include <algorithm>
#include <limits>

namespace tessera {
namespace {

using Subtree = BinaryTree::Subtree;

constexpr uint32_t kPrimitivesPerPricing = 16384;
/// The costs of testing a primitive, where visiting a wide node costs 1.
constexpr float kShapeCost = 0.6F;
constexpr float kLinkCost = 1;
constexpr float kNever = std::numeric_limits<float>::infinity();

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
  if (!fitsInLeaf(tree)) return kNever;
  return tree_.box(tree).halfArea() * (isLink(tree) ? kLinkCost : kShapeCost) * static_cast<float>(tree.count);
}

Collapse::CostBySlots Collapse::costsOf(Subtree tree) const {
  if (!tree.isLeaf()) return table_[tree.node];
  CostBySlots costs;
  costs.fill(leafCost(tree));
  return costs;
}

Collapse::Division Collapse::divide(const CostBySlots& left, const CostBySlots& right, uint32_t slots) {
  // Starting from an even share keeps the tree full where costs tie, as they do for coincident primitives.
  Division best{left[slots / 2 - 1] + right[slots - slots / 2 - 1], slots / 2};
  for (uint32_t leftSlots = 1; leftSlots < slots; ++leftSlots) {
    const float cost = left[leftSlots - 1] + right[slots - leftSlots - 1];
    if (cost < best.cost) best = {cost, leftSlots};
  }
  return best;
}

void Collapse::price(Subtree tree, uint32_t pricedUpToCount) {
  if (tree.count <= pricedUpToCount) return;
  price(tree_.left(tree), pricedUpToCount);
  price(tree_.right(tree), pricedUpToCount);
  const CostBySlots left = costsOf(tree_.left(tree));
  const CostBySlots right = costsOf(tree_.right(tree));
  CostBySlots& costs = table_[tree.node];
  costs[0] = std::min(leafCost(tree), tree_.box(tree).halfArea() + divide(left, right, kNodeSlots).cost);
  for (uint32_t slots = 2; slots < kNodeSlots; ++slots) {
    costs[slots - 1] = std::min(costs[slots - 2], divide(left, right, slots).cost);
  }
}

void Collapse::addCheapest(Subtree tree, uint32_t slots, ChildSet& set) const {
  const CostBySlots costs = costsOf(tree);
  while (slots > 1 && costs[slots - 2] <= costs[slots - 1]) --slots;
  if (slots > 1) return addHalves(tree, slots, set);
  set.children[set.count++] = {tree, fitsInLeaf(tree) && leafCost(tree) <= costs[0]};
}

void Collapse::addHalves(Subtree tree, uint32_t slots, ChildSet& set) const {
  const uint32_t leftSlots = divide(costsOf(tree_.left(tree)), costsOf(tree_.right(tree)), slots).leftSlots;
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
