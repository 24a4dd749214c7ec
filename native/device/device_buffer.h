#pragma once

#include <span>

#include "device/device.h"

namespace tessera {

/// An array in device memory, with its line in the ledger. Move-only; its contents start undefined.
template <typename T>
class DeviceBuffer {
 public:
  DeviceBuffer() = default;

  /// Throws OutOfBudget before it touches the device. If the allocation fails, the charge refunds itself.
  DeviceBuffer(Device& device, MemoryUse use, size_t count)
      : charge_(device.ledger().charge(use, count * sizeof(T))),
        block_(count > 0 ? device.allocate(charge_.bytes()) : nullptr, {&device, charge_.bytes()}) {}

  DeviceBuffer(Device& device, MemoryUse use, std::span<const T> items) : DeviceBuffer(device, use, items.size()) {
    if (!items.empty()) device.upload(data(), items.data(), items.size_bytes());
  }

  /// Null when empty.
  T* data() const { return static_cast<T*>(block_.get()); }
  size_t size() const { return charge_.bytes() / sizeof(T); }

 private:
  struct Release {
    Device* device;
    size_t bytes;
    void operator()(void* block) const { device->release(block, bytes); }
  };

  Ledger::Charge charge_;
  std::unique_ptr<void, Release> block_;
};

}  // namespace tessera
