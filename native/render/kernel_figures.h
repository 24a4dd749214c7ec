#pragma once

#include "render/tracer.h"

namespace tessera {

/// Estimates from sampled counts, since the film was cleared. Each is absent until there is a sample.
struct KernelEstimate {
  /// The bytes that its threads asked for. Caches serve most of them.
  std::optional<double> gigabytesPerSecond;
  /// Of a warp's 32, as a mean over its instructions. The CPU has no warps.
  std::optional<double> activeLanes;
};

KernelEstimate estimateOf(const Tracer& tracer, KernelId kernel);

}  // namespace tessera
