#pragma once

#include "kernel/wavefront/kernel_info.h"
#include "kernel/wavefront/path_state.h"

namespace tessera {

/// Sets the deadline by the device's own clock.
struct StartLaunchKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 1, .residentThreads = 1};
  WavefrontControl* control;
  uint64_t allowedNs;
  uint64_t endItem;

  HOST_DEVICE void run(Thread /*thread*/) const {
    control->clock = {deviceClockNs() + allowedNs, kNone, 0};
    control->endItem = endItem;
  }
};

/// Opens a round: the survivors become its paths, and new ones fill the pool up.
struct AdvanceKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 1, .residentThreads = 1};
  WavefrontControl* control;
  uint32_t poolPaths;
  uint32_t step;
  /// The first kernel of a launch must make headway.
  bool first;

  HOST_DEVICE void run(Thread /*thread*/) const {
    WavefrontControl& state = *control;
    if (state.clock.halted()) return;
    const auto newPaths =
        static_cast<uint32_t>(lesser<uint64_t>(state.endItem - state.startedItems, poolPaths - state.survivors.value));
    const bool hasPaths = state.survivors.value + newPaths > 0;
    if (hasPaths && !first && state.clock.expired()) return state.clock.halt(step);
    state.rounds += hasPaths ? 1 : 0;
    state.earlierShadowRays += state.shadowRays.value;
    state.earlierPaths += state.paths;
    state.startedItems += newPaths;
    state.newPaths = newPaths;
    state.paths = state.survivors.value + newPaths;
    state.survivors.value = state.shadowRays.value = 0;
    state.pathCursor.value = state.shadeCursor.value = state.shadowCursor.value = 0;
  }
};

}  // namespace tessera
