#pragma once

#include <array>

#include "bench/baseline_kernels.h"
#include "device/device.h"

namespace tessera {

struct Baseline {
  const char* name;
  uint32_t width;
  uint32_t sharedDepth;

  bool needsGpu() const { return sharedDepth != 0 && sharedDepth != kNoStack; }
};

inline constexpr std::array kBaselines{
#define TESSERA_BASELINE(name, width, sharedDepth) Baseline{#name, width, sharedDepth},
    TESSERA_BASELINES(TESSERA_BASELINE)
#undef TESSERA_BASELINE
};

/// Runs kBaselines[baseline] once, and returns its time in ms.
double runBaseline(Device& device, size_t baseline, bool anyHit, const BaselineJob& job);

/// The handle that the CUDA runtime knows a kernel by, counted through TESSERA_BASELINE_KERNELS of each baseline.
const void* cudaEntryOfBaseline(size_t kernel);

}  // namespace tessera
