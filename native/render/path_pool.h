#pragma once

#include "device/device_buffer.h"

namespace tessera {

/// The queues of the paths in flight, and a parking place for each tracing thread.
class PathPool {
 public:
  /// As many paths as the budget has room for, up to `mostPaths`. Throws OutOfBudget if that is next to none.
  PathPool(Device& device, uint32_t mostPaths);

  uint32_t capacity() const { return capacity_; }

  /// Rounds read one queue and write the other, by turns.
  PathQueue paths(uint64_t round) const;
  ShadowQueue shadows() const;
  Hit* hits() const { return column<Hit>(kHitColumn); }
  ParkedRay* parking() const { return parking_.data(); }

  void dropParkedRays(Device& device) const { device.zero(parking_.data(), parking_.size() * sizeof(ParkedRay)); }

 private:
  /// A column has 16 bytes for each path.
  static constexpr uint32_t kPathColumns = 4;
  static constexpr uint32_t kShadowColumn = 2 * kPathColumns;
  static constexpr uint32_t kHitColumn = kShadowColumn + 3;
  static constexpr uint32_t kColumns = kHitColumn + 1;

  template <typename T>
  T* column(uint32_t index) const {
    static_assert(sizeof(T) == sizeof(Vec4));
    return reinterpret_cast<T*>(columns_.data() + size_t{index} * capacity_);
  }

  DeviceBuffer<ParkedRay> parking_;
  uint32_t capacity_;
  DeviceBuffer<Vec4> columns_;
};

}  // namespace tessera
