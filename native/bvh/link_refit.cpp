#include "bvh/link_refit.h"

#include "kernel/build/node_encoder.h"

namespace tessera {
namespace {

/// Calls `visit(slot, node)`.
template <typename Visit>
void forEachChild(const WideBoxes& boxes, Visit visit) {
  uint32_t child = boxes.children >> 8;
  for (uint32_t slots = boxes.children & 0xFFU; slots != 0; slots &= slots - 1)
    visit(countTrailingZeros(slots), child++);
}

}  // namespace

LinkRefit::LinkRefit(const WideTree& tree, std::span<const Primitive> links)
    : linkNodes_(tree.links), parents_(tree.nodes.size(), kNone), boxes_(tree.nodes.size()) {
  for (const Primitive& link : links) boxes_[linkNodes_[link.id]] = link.box;
  for (auto node = static_cast<uint32_t>(tree.nodes.size()); node-- > 0;) {
    const WideBoxes& boxes = tree.nodes[node].boxes;
    forEachChild(boxes, [&](uint32_t /*slot*/, uint32_t child) {
      parents_[child] = node;
      boxes_[node].grow(boxes_[child]);
    });
    if (node > 0 && boxes.occupied != 0) area_ += boxes_[node].halfArea();
  }
  builtArea_ = area_;
}

std::optional<LinkRefit::Plan> LinkRefit::plan(std::span<const WideNode> nodes,
                                               std::span<const Primitive> links) const {
  Plan plan{{}, area_};
  for (const Primitive& link : links) {
    const uint32_t node = linkNodes_[link.id];
    if (bitCast<std::array<uint32_t, 6>>(link.box) != bitCast<std::array<uint32_t, 6>>(boxes_[node]))
      plan.boxes[node] = link.box;
  }
  // A parent comes later in the map, and is visited in its turn.
  for (auto& [node, box] : plan.boxes) {
    if (nodes[node].boxes.occupied != 0) {
      forEachChild(nodes[node].boxes, [&, all = &box](uint32_t /*slot*/, uint32_t child) {
        const auto moved = plan.boxes.find(child);
        all->grow(moved != plan.boxes.end() ? moved->second : boxes_[child]);
      });
      if (node > 0) plan.area += static_cast<double>(box.halfArea()) - boxes_[node].halfArea();
    }
    if (node > 0) plan.boxes.try_emplace(parents_[node]);
  }
  if (plan.area != builtArea_ && !isStillGood(plan.area / builtArea_)) return std::nullopt;
  return plan;
}

void LinkRefit::apply(const Plan& plan, std::span<WideNode> nodes) {
  for (const auto& [node, box] : plan.boxes) {
    boxes_[node] = box;
    WideBoxes& boxes = nodes[node].boxes;
    if (boxes.occupied == 0) continue;
    NodeEncoder encoder(boxes, box);
    forEachChild(boxes, [&](uint32_t slot, uint32_t child) { encoder.enclose(slot, boxes_[child]); });
  }
  area_ = plan.area;
}

}  // namespace tessera
