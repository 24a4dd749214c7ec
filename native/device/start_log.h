#pragma once

#include <cstdint>

namespace tessera {

constexpr uint32_t kMostKernelsPerLaunch = 2047;

/// When each kernel of a launch began: the low word of the device's clock, in ns. Events between the kernels would
/// cost the host a call for each, and the device a gap.
struct StartLog {
  uint32_t count;
  uint32_t startsNs[kMostKernelsPerLaunch];
};

}  // namespace tessera
