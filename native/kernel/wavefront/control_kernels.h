#pragma once

#include "kernel/wavefront/kernel_info.h"
#include "kernel/wavefront/path_state.h"

namespace tessera {

/// Sets the deadline by the device's own clock.
struct StartLaunchKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 1, .residentThreads = 1};
  LaunchClock* clock;
  uint64_t allowedNs;

  HOST_DEVICE void run(Thread /*thread*/) const { *clock = {deviceClockNs() + allowedNs, kNone, 0}; }
};

/// Opens a round: the survivors become its paths, and new ones fill the pool up.
struct AdvanceKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 1, .residentThreads = 1};
  WavefrontControl* control;
  /// Where the tile ends, in work items.
  uint64_t endItem;
  uint32_t poolPaths;
  uint32_t step;

  HOST_DEVICE void run(Thread /*thread*/) const {
    WavefrontControl& state = *control;
    if (state.clock.haltedBefore(step)) return;
    const auto newPaths =
        static_cast<uint32_t>(lesser<uint64_t>(endItem - state.startedItems, poolPaths - state.survivors.value));
    if (step > 0 && state.survivors.value + newPaths > 0 && state.clock.expired()) {
      state.clock.haltedStep = step;
      return;
    }
    state.earlierRays += state.paths + state.shadowRays.value;
    state.earlierPaths += state.paths;
    state.startedItems += newPaths;
    state.newPaths = newPaths;
    state.paths = state.survivors.value + newPaths;
    state.survivors.value = state.shadowRays.value = state.pathCursor.value = state.shadowCursor.value = 0;
  }
};

}  // namespace tessera
