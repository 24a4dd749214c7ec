#pragma once

#include <functional>

#include "device/device_buffer.h"
#include "memory/planner.h"

namespace tessera {

/// Data that kernels read wherever it lies. It takes no memory until it is first put somewhere, so a scene is planned
/// before any of it is allocated. A new kind of data joins the plan by being one of these.
class MovableBlock {
 public:
  /// Where a block's first contents come from.
  struct Source {
    /// Copies them to the address given. Without it they start undefined.
    std::function<void(std::byte*)> fill;
    /// They can be had again at any time, so the block may give up its memory.
    bool lasting = false;
  };

  /// A smaller form that the same data can take, which kernels read more slowly.
  struct CompactForm {
    size_t bytes = 0;
    /// The lasting source of either form. It is called while the block still has the other one.
    std::function<Source(const MovableBlock&, bool compact)> sourceOf;
  };

  MovableBlock() = default;
  MovableBlock(Device& device, MemoryUse use, Tier tier, size_t bytes)
      : device_(&device), use_(use), tier_(tier), bytes_(bytes) {}
  MovableBlock(Device& device, MemoryUse use, Tier tier, size_t bytes, Source source)
      : MovableBlock(device, use, tier, bytes) {
    source_ = std::move(source);
  }

  /// Takes over what has its place already.
  MovableBlock(Device& device, MemoryUse use, Tier tier, DeviceBuffer<std::byte> memory)
      : MovableBlock(device, use, tier, memory.size()) {
    place_ = memory.place();
    memory_ = std::move(memory);
  }

  /// Its contents come along, and its address changes. If this throws, the block stays as it was.
  void put(Place place);
  /// Once it has a place, takes the contents of a block of its size that has none.
  void refillFrom(const MovableBlock& other) const { other.source_.fill(memory_.data()); }
  /// Frees its memory if the source lasts.
  void dropIfRenewable();

  void allowCompactForm(CompactForm form) { compactForm_ = std::move(form); }
  /// If that changes its form, it has no place afterwards.
  void setCompact(bool compact);
  bool isCompact() const { return compact_; }
  size_t bytesIf(bool compact) const { return compact && compactForm_.sourceOf ? compactForm_.bytes : bytes_; }

  /// Null until it has a place.
  template <typename T = std::byte>
  T* data() const {
    return reinterpret_cast<T*>(memory_.data());
  }
  size_t bytes() const { return bytesIf(compact_); }
  size_t bytesIn(Place place) const { return place_ == place ? bytes() : 0; }
  bool isIn(Place place) const { return place_ == place; }
  bool isRenewable() const { return source_.lasting; }
  Tier tier() const { return tier_; }
  /// How many times it has been put somewhere new.
  uint32_t moves() const { return moves_; }

  /// As in Claim.
  double reads() const { return reads_.value_or(0); }
  /// Each measurement counts as much as all the earlier ones.
  void noteReads(double reads) { reads_ = (reads_.value_or(reads) + reads) / 2; }

 private:
  Device* device_ = nullptr;
  MemoryUse use_{};
  Tier tier_{};
  size_t bytes_ = 0;
  uint32_t moves_ = 0;
  Source source_;
  CompactForm compactForm_;
  bool compact_ = false;
  std::optional<double> reads_;
  std::optional<Place> place_;
  DeviceBuffer<std::byte> memory_;
};

using Blocks = std::vector<MovableBlock*>;

/// A block of `items`, which `owner` keeps alive until it has a place.
template <typename T>
MovableBlock blockFrom(Device& device, MemoryUse use, Tier tier, std::span<const T> items,
                       std::shared_ptr<const void> owner) {
  const auto fill = [&device, items, owner = std::move(owner)](std::byte* to) {
    device.copy(to, items.data(), items.size_bytes());
  };
  return {device, use, tier, items.size_bytes(), {fill}};
}

template <typename T>
MovableBlock blockFrom(Device& device, MemoryUse use, Tier tier, HostVector<T> items) {
  const auto owner = std::make_shared<const HostVector<T>>(std::move(items));
  return blockFrom<T>(device, use, tier, *owner, owner);
}

/// A block of `items` in a mapped cache file, which it keeps open.
template <typename File, typename T>
MovableBlock blockFromFile(Device& device, MemoryUse use, Tier tier, std::shared_ptr<File> file,
                           std::span<const T> items) {
  const auto fill = [&device, items, file](std::byte* to) {
    device.copy(to, items.data(), items.size_bytes());
    file->dropPages();
  };
  return {device, use, tier, items.size_bytes(), {fill, true}};
}

}  // namespace tessera
