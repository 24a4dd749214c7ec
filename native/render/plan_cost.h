// What a shortage of memory costs, in paths' rounds.
#pragma once

#include "render/residency.h"

namespace tessera {

/// A round's kernels start and end on a part-idle device. That costs as much as this share of the preferred paths.
constexpr double kIdleShare = 0.1;
/// A read from the host costs as much as so many paths' rounds.
constexpr double kRoundsPerHostRead = 7;
/// A round in the compact layout.
constexpr double kCompactCost = 1.3;

/// About how long a path's round takes under a plan. With memory to spare, the pool holds `wantedPaths`.
double costOf(const Arrangement& plan, uint32_t wantedPaths);

}  // namespace tessera
