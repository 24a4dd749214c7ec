// The pool of paths and the film's window can have any size, so they claim memory in slices.
#pragma once

#include "memory/planner.h"

namespace tessera {

struct Workspace {
  size_t unitBytes;
  /// The size is a multiple of the least.
  size_t leastUnits;
  size_t mostUnits;
  /// How many it has now.
  size_t units;
  /// Of the slices without which the device would be mostly idle.
  Tier tier;
};

/// The first is required, and each later one gains less. They compete with textures by what they gain.
std::vector<Claim> claimsOf(const Workspace& workspace, uint32_t preferredPaths);

}  // namespace tessera
