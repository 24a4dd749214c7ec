#pragma once

#include "memory/movable_block.h"

namespace tessera {

/// The queues of the paths in flight.
class PathPool {
  /// A column has 16 bytes for each path.
  static constexpr uint32_t kPathColumns = 4;
  static constexpr uint32_t kShadowColumn = 2 * kPathColumns;
  static constexpr uint32_t kHitColumn = kShadowColumn + 3;

 public:
  /// Also the unit of a pool's size, which keeps its columns aligned to cache lines.
  static constexpr uint32_t kFewestPaths = 64;
  static constexpr size_t kBytesPerPath = (kHitColumn + 1) * sizeof(Vec4);

  explicit PathPool(Device& device) : device_(device) {}

  uint32_t capacity() const { return static_cast<uint32_t>(columns_.bytes() / kBytesPerPath); }
  bool isOnHost() const { return columns_.isIn(Place::kHost); }

  /// Only while no path is in flight. If it throws, the pool is empty.
  void resize(uint32_t paths) {
    if (paths == capacity() && !isOnHost()) return;
    columns_ = {};
    MovableBlock columns(device_, MemoryUse::kPaths, Tier::kFewPaths, paths * kBytesPerPath);
    columns.put(Place::kDevice);
    columns_ = std::move(columns);
  }

  /// Frees its device memory at once, though paths are in flight. They finish slowly there.
  void moveToHost() { columns_.put(Place::kHost); }

  /// Rounds read one queue and write the other, by turns.
  PathQueue paths(uint32_t round) const {
    const uint32_t first = round % 2 * kPathColumns;
    return {
        {column<Vec4>(first), column<Vec4>(first + 1)}, column<PathWeight>(first + 2), column<PathHistory>(first + 3)};
  }

  ShadowQueue shadows() const {
    return {{column<Vec4>(kShadowColumn), column<Vec4>(kShadowColumn + 1)}, column<PendingLight>(kShadowColumn + 2)};
  }

  /// In the columns of the paths that this round has shaded, which lie idle until the next one shades.
  GlassTrail* glassTrails(uint32_t round) const {
    static_assert(sizeof(GlassTrail) == kPathColumns * sizeof(Vec4));
    return reinterpret_cast<GlassTrail*>(paths(round).rays.origins);
  }

  Hit* hits() const { return column<Hit>(kHitColumn); }

 private:
  template <typename T>
  T* column(uint32_t index) const {
    static_assert(sizeof(T) == sizeof(Vec4));
    return columns_.data<T>() + size_t{index} * capacity();
  }

  Device& device_;
  MovableBlock columns_;
};

}  // namespace tessera
