#pragma once

#include "memory/movable_block.h"

namespace tessera {

/// An array that holds addresses, and so is written again whenever what it points at has moved.
template <typename T>
class Table {
 public:
  HostVector<T> items;
  MovableBlock block;

  /// Once `items` has its length.
  void seal(Device& device, MemoryUse use) {
    block = {device, use, Tier::kNodes, items.size() * sizeof(T), {.fill = nullptr, .lasting = true}};
    block.noteReads(1);
  }

  T* data() const { return block.data<T>(); }
  void write(Device& device) const { device.copy(data(), items.data(), block.bytes()); }

  /// At least the items at `indices`.
  void write(Device& device, std::span<const uint32_t> indices) const {
    // A small copy takes as long as this many bytes of a large one.
    constexpr size_t kBytesPerCopy = 65536;
    if (indices.size() * kBytesPerCopy > block.bytes()) return write(device);
    for (const uint32_t index : indices) device.copy(data() + index, &items[index], sizeof(T));
  }
};

}  // namespace tessera
