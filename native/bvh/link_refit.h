#pragma once

#include <map>
#include <optional>

#include "bvh/wide_tree.h"

namespace tessera {

/// What it takes to fit a tree of links to links that have moved, in a time that follows their number.
class LinkRefit {
 public:
  /// New boxes by node, children before their parents.
  struct Plan {
    std::map<uint32_t, Box, std::greater<>> boxes;
    double area = 0;
  };

  LinkRefit() = default;
  /// `links` are those that the tree was built from.
  LinkRefit(const WideTree& tree, std::span<const Primitive> links);

  size_t linkCount() const { return linkNodes_.size(); }
  uint32_t nodeOf(uint32_t link) const { return linkNodes_[link]; }
  const Box& bounds() const { return boxes_[0]; }

  /// Changes nothing. There is no plan if the tree would decay so far that it is better built anew.
  std::optional<Plan> plan(std::span<const WideNode> nodes, std::span<const Primitive> links) const;
  /// Leaves the links' own nodes alone.
  void apply(const Plan& plan, std::span<WideNode> nodes);

 private:
  HostVector<uint32_t> linkNodes_, parents_;
  HostVector<Box> boxes_;
  /// Summed over the nodes that are neither links nor the root.
  double area_ = 0, builtArea_ = 0;
};

}  // namespace tessera
