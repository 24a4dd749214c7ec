#pragma once

#include "device/kernel_times.h"

namespace tessera {

/// What kernels took in rounds that ran from start to end within one launch. With a full pool such rounds are alike, so
/// their times tell one shape of a kernel from another.
struct WholeRounds {
  uint32_t count = 0;
  std::array<double, kKernelCount> ms{};

  /// Of the last launch in `spans`, which opened so many rounds. The last of those may have been cut short.
  static WholeRounds of(const std::deque<KernelSpan>& spans, uint64_t openedRounds);
};

}  // namespace tessera
