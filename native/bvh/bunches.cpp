#include "bvh/bunches.h"

#include <algorithm>
#include <tuple>

#include "bvh/node_encoding.h"

namespace tessera {
namespace {

/// With more, rays test too many shapes. With fewer, the tree is larger, slower to build and no faster.
constexpr uint32_t kMostBunchShapes = 12;

/// Some of the shapes.
struct Part {
  PackedBox box;
  uint64_t members = 0;

  uint32_t count() const { return std::popcount(members); }
  float cost() const { return box.halfArea() * static_cast<float>(count()); }
};

Part operator|(Part a, const Part& b) {
  a.box.grow(b.box);
  a.members |= b.members;
  return a;
}

uint64_t lowestOf(uint64_t members) { return members & -members; }

class Buncher {
 public:
  Buncher(std::span<const PackedBox> boxes, std::span<uint32_t> ids, uint32_t firstShape, std::vector<Bunch>& bunches)
      : boxes_(boxes), ids_(ids), firstShape_(firstShape), bunches_(bunches) {
    std::copy(ids.begin(), ids.end(), memberIds_.begin());
  }

  void addAll() { add(partOf(~uint64_t{0} >> (kMostShapesToBunch - ids_.size()))); }

 private:
  Part firstOf(uint64_t members) const { return {boxes_[memberIds_[std::countr_zero(members)]], lowestOf(members)}; }

  Part partOf(uint64_t members) const {
    Part part;
    for (; members != 0; members &= members - 1) part = part | firstOf(members);
    return part;
  }

  std::pair<Part, Part> halvesInOrder(const Part& part) const {
    uint64_t upper = part.members;
    for (uint32_t taken = 0; taken < part.count() / 2; ++taken) upper &= upper - 1;
    return {partOf(part.members ^ upper), partOf(upper)};
  }

  /// Cuts through the middle of the box, on the axis that the surface area heuristic prefers.
  std::pair<Part, Part> halvesOf(const Part& part) const {
    if (part.count() == 2) return halvesInOrder(part);
    const __m128 middle = part.box.centre();
    std::array<Part, 8> octants;
    for (uint64_t members = part.members; members != 0; members &= members - 1) {
      const Part one = firstOf(members);
      Part& octant = octants[_mm_movemask_ps(_mm_cmpgt_ps(one.box.centre(), middle)) & 7];
      octant = octant | one;
    }
    const auto side = [&](uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
      return (octants[a] | octants[b]) | (octants[c] | octants[d]);
    };
    const std::array<std::pair<Part, Part>, 3> cuts{{{side(0, 2, 4, 6), side(1, 3, 5, 7)},
                                                     {side(0, 1, 4, 5), side(2, 3, 6, 7)},
                                                     {side(0, 1, 2, 3), side(4, 5, 6, 7)}}};
    const std::pair<Part, Part>* best = nullptr;
    float bestCost = kLargestFloat;
    for (const auto& cut : cuts) {
      const float cost = cut.first.cost() + cut.second.cost();
      if (cut.first.members != 0 && cut.second.members != 0 && cost < bestCost) best = &cut;
      bestCost = best == &cut ? cost : bestCost;
    }
    return best != nullptr ? *best : halvesInOrder(part);
  }

  void add(const Part& part) {
    if (part.count() <= kMostBunchShapes && addAsOne(part)) return;
    const auto [lower, upper] = halvesOf(part);
    add(lower);
    add(upper);
  }

  /// Halves the fullest leaf until the node is full. Fails if a leaf is then too full.
  bool addAsOne(const Part& part) {
    std::array<Part, kNodeSlots> leaves;
    if (part.count() <= kNodeSlots) {
      uint64_t rest = part.members;
      for (uint32_t slot = 0; slot < part.count(); ++slot, rest &= rest - 1) leaves[slot] = firstOf(rest);
      write(std::span(leaves).first(part.count()), part.box);
      return true;
    }
    leaves[0] = part;
    uint32_t fullest = 0;
    for (uint32_t added = 1; added < kNodeSlots; ++added) {
      std::tie(leaves[fullest], leaves[added]) = halvesOf(leaves[fullest]);
      uint32_t countAndSlot = 0;
      for (uint32_t slot = 0; slot < kNodeSlots; ++slot)
        countAndSlot = std::max(countAndSlot, leaves[slot].count() * kNodeSlots + slot);
      fullest = countAndSlot % kNodeSlots;
    }
    if (leaves[fullest].count() > kLeafCapacity) return false;
    write(leaves, part.box);
    return true;
  }

  void write(std::span<const Part> leaves, const PackedBox& bounds) {
    std::array<Box, kNodeSlots> boxes;
    std::transform(leaves.begin(), leaves.end(), boxes.begin(), [](const Part& leaf) { return leaf.box.unpacked(); });
    // A ray tests all the leaves of a node that it meets, so their order does not matter.
    WideBoxes node = quantiseBoxes(std::span(boxes).first(leaves.size()), kSlotsInOrder);
    node.firstShape = firstShape_ + placed_;
    for (uint32_t slot = 0; slot < leaves.size(); ++slot) {
      node.occupied |= leafBits(slot, leaves[slot].count());
      for (uint64_t members = leaves[slot].members; members != 0; members &= members - 1)
        ids_[placed_++] = memberIds_[std::countr_zero(members)];
    }
    bunches_.push_back({node, bounds.unpacked()});
  }

  std::span<const PackedBox> boxes_;
  std::span<uint32_t> ids_;
  std::array<uint32_t, kMostShapesToBunch> memberIds_{};
  uint32_t firstShape_;
  uint32_t placed_ = 0;
  std::vector<Bunch>& bunches_;
};

}  // namespace

void addBunches(std::span<const PackedBox> boxes, std::span<uint32_t> ids, uint32_t firstShape,
                std::vector<Bunch>& bunches) {
  Buncher(boxes, ids, firstShape, bunches).addAll();
}

}  // namespace tessera
