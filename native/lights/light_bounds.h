#pragma once

#include "host/host_memory.h"
#include "kernel/build/box.h"
#include "kernel/lights/light_records.h"

namespace tessera {

/// Where some lights lie, and where they shine.
struct LightBounds {
  Box box;
  Vec3 axis{0, 1, 0};
  /// As in LightNode, but in radians.
  float spread = 0, reach = 0;
  /// The luminance of their intensity. With none it bounds nothing.
  double power = 0;
  /// As in LightNode.
  uint32_t contents = 0;

  void grow(const LightBounds& other);
};

/// Builds a binary tree with one of these in each leaf. Each must have some power.
HostVector<LightNode> buildLightTree(HostVector<LightBounds> leaves);

}  // namespace tessera
