#pragma once

#include <stdexcept>
#include <string>

#include "host/host_memory.h"

namespace tessera {

/// A plan may be tried again with less on the device.
class OutOfDeviceMemory : public OutOfMemory {
 public:
  enum class Limit : uint8_t { kBudget, kOtherPrograms };

  OutOfDeviceMemory(Limit met, size_t neededBytes, size_t limitBytes)
      : OutOfMemory(std::string(met == Limit::kBudget ? "Over the memory budget" : "Out of device memory") +
                    ": at least " + formatNeededMegabytes(neededBytes) + " is needed, and " +
                    (met == Limit::kBudget ? "the budget is " : "other programs leave ") + formatMegabytes(limitBytes)),
        limit(met) {}

  Limit limit;
};

/// The device has failed, and every later call will too: only a new process clears it.
class DeviceFault : public std::runtime_error {
 public:
  DeviceFault(const std::string& message, bool byWatchdog) : std::runtime_error(message), timeout(byWatchdog) {}

  bool timeout;
};

}  // namespace tessera
