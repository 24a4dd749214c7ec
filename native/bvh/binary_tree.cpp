#include "bvh/binary_tree.h"

#include <algorithm>

#include "bvh/binned_split.h"

namespace tessera {
namespace {

/// A thread's task is a run of up to a 32nd of the primitives, within these limits.
constexpr uint32_t kShortestTask = 256, kLongestTask = 8192;

/// A run of primitives that is still to split.
struct Run {
  uint32_t first, count;
  uint32_t heightLeft;
  /// Where the index of its node goes.
  uint32_t* link;
};

class Builder {
 public:
  Builder(BinaryTree& tree, BuildJob& job) : tree_(tree), job_(job) {}

  /// Splits long runs level by level, and then builds the short ones side by side.
  void build(uint32_t maxHeight) {
    std::vector<Run> level{{0, tree_.root.count, maxHeight, &tree_.root.node}};
    std::vector<Run> upper;
    std::vector<Run> tasks;
    const uint32_t taskPrimitives = std::clamp(tree_.root.count / 32, kShortestTask, kLongestTask);
    while (!level.empty()) {
      const auto isLong = [&](const Run& run) { return run.count > taskPrimitives; };
      const auto firstShort = std::partition(level.begin(), level.end(), isLong);
      tasks.insert(tasks.end(), firstShort, level.end());
      level.erase(firstShort, level.end());
      upper.insert(upper.end(), level.begin(), level.end());
      level = splitAll(level);
    }
    job_.pool.forEach(tasks.size(), [&](size_t task) {
      job_.throwIfCancelled();
      buildWhole(tasks[task]);
      job_.primitivesDone += tasks[task].count;
    });
    std::for_each(upper.rbegin(), upper.rend(), [this](const Run& run) { fit(run); });
  }

 private:
  std::vector<Run> splitAll(const std::vector<Run>& runs) {
    std::vector<Run> halves(2 * runs.size());
    const auto splitOne = [&](size_t index) {
      job_.throwIfCancelled();
      std::tie(halves[2 * index], halves[2 * index + 1]) = split(runs[index]);
    };
    // With few runs, the threads share each one's binning instead.
    if (2 * runs.size() < job_.pool.threads()) {
      for (size_t index = 0; index < runs.size(); ++index) splitOne(index);
    } else {
      job_.pool.forEach(runs.size(), splitOne);
    }
    return halves;
  }

  std::pair<Run, Run> split(const Run& run) {
    const uint32_t heightLeft = run.heightLeft - 1;
    const auto leftCount = static_cast<uint32_t>(splitPrimitives(
        std::span(tree_.primitives).subspan(run.first, run.count), uint64_t{1} << heightLeft, job_.pool));
    *run.link = run.first + leftCount - 1;
    BinaryTree::Node& node = tree_.nodes[*run.link];
    return {{run.first, leftCount, heightLeft, &node.leftNode},
            {run.first + leftCount, run.count - leftCount, heightLeft, &node.rightNode}};
  }

  void buildWhole(const Run& run) {
    if (run.count == 1) return;
    const auto [left, right] = split(run);
    buildWhole(left);
    buildWhole(right);
    fit(run);
  }

  /// Sets a node's box and height from its finished children.
  void fit(const Run& run) {
    const BinaryTree::Subtree parent{run.first, run.count, *run.link};
    BinaryTree::Node& node = tree_.nodes[parent.node];
    for (const BinaryTree::Subtree child : {tree_.left(parent), tree_.right(parent)}) {
      node.box.grow(tree_.box(child));
      node.height = std::max(node.height, tree_.height(child) + 1);
    }
  }

  BinaryTree& tree_;
  BuildJob& job_;
};

}  // namespace

BinaryTree buildBinaryTree(HostVector<Primitive> primitives, uint32_t maxHeight, BuildJob& job) {
  BinaryTree tree;
  tree.root.count = static_cast<uint32_t>(primitives.size());
  tree.nodes.resize(primitives.size() - 1);
  tree.primitives = std::move(primitives);
  Builder(tree, job).build(maxHeight);
  return tree;
}

}  // namespace tessera
