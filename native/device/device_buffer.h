#pragma once

#include <span>

#include "device/device.h"

namespace tessera {

/// An array that kernels can reach, with its line in the ledger. Move-only; its contents start undefined.
template <typename T>
class DeviceBuffer {
 public:
  DeviceBuffer() = default;

  /// Throws OutOfMemory, and then the charge refunds itself.
  DeviceBuffer(Device& device, MemoryUse use, size_t count, Place place = Place::kDevice)
      : charge_(device.ledger().charge(use, count * sizeof(T), place)),
        block_(count > 0 ? device.allocate(place, charge_.bytes()) : nullptr, {&device, place, charge_.bytes()}) {}

  DeviceBuffer(Device& device, MemoryUse use, std::span<const T> items) : DeviceBuffer(device, use, items.size()) {
    device.copy(data(), items.data(), items.size_bytes());
  }

  /// Null when empty.
  T* data() const { return static_cast<T*>(block_.get()); }
  size_t size() const { return charge_.bytes() / sizeof(T); }
  Place place() const { return block_.get_deleter().place; }

 private:
  struct Release {
    Device* device;
    Place place;
    size_t bytes;
    void operator()(void* block) const { device->release(place, block, bytes); }
  };

  Ledger::Charge charge_;
  std::unique_ptr<void, Release> block_;
};

}  // namespace tessera
