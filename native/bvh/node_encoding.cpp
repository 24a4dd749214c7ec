#include "bvh/node_encoding.h"

#include <stdexcept>

namespace tessera {

Slots assignSlots(std::span<const Box> children) {
  SlotChooser chooser;
  for (uint32_t child = 0; child < children.size(); ++child) chooser.add(child, children[child]);
  const uint32_t seating = chooser.choose();
  Slots slots{};
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot) slots[SlotChooser::childIn(seating, slot)] = slot;
  return slots;
}

WideBoxes quantiseBoxes(std::span<const Box> children, const Slots& slots) {
  Box all;
  for (const Box& box : children) all.grow(box);
  WideBoxes boxes{};
  NodeEncoder encoder(boxes, all);
  for (size_t child = 0; child < children.size(); ++child) encoder.enclose(slots[child], children[child]);
  return boxes;
}

void requireRoomForNodes(size_t count) {
  if (count >= kMaxTreeNodes)
    throw std::runtime_error("A mesh or scene has too many parts: its tree passes 16 million nodes");
}

}  // namespace tessera
