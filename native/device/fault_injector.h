#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <thread>

#include "device/device_errors.h"

namespace tessera {

enum class Fault : uint8_t { kTimeout, kIllegalAddress, kLaunchFailure, kEccError, kHang };

/// Makes the device's interface act as if something had gone wrong, so that recovery is tested with no harm to a GPU.
class FaultInjector {
 public:
  void failNextLaunch(Fault fault) { fault_ = fault; }
  /// As if other programs left only so much for this one, in all.
  void limitMemory(size_t bytes) { memoryBytes_ = bytes; }
  size_t memoryBytes() const { return memoryBytes_; }

  void launchEnded() {
    struck_ = fault_.has_value();
    while (fault_ == Fault::kHang) std::this_thread::sleep_for(std::chrono::hours(1));
    throwIfStruck();
  }

  void throwIfStruck() const {
    static constexpr const char* kCauses[] = {"the launch timed out", "an illegal address was read", "a launch failed",
                                              "its memory had an error that cannot be corrected"};
    if (!struck_ || !fault_) return;
    throw DeviceFault(std::string("The device failed: ") + kCauses[static_cast<size_t>(*fault_)] + " (injected)",
                      fault_ == Fault::kTimeout);
  }

 private:
  std::optional<Fault> fault_;
  bool struck_ = false;
  size_t memoryBytes_ = SIZE_MAX;
};

}  // namespace tessera
