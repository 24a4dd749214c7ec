#pragma once

#include <optional>

#include "kernel/display/developer.h"

namespace tessera {

/// DisplayRequest of app/engine/addon.ts.
struct Display {
  float exposureStops = 0;
  ViewTransform transform = ViewTransform::kPbrNeutral;
  float kelvin = 6500, tint = 0;
  std::optional<Vec3> backdrop = std::nullopt;
  bool filtered = false;
  bool showsCounts = false;
  bool showsStops = false;

  Developer developerOf(Output output, float middleDepth) const;
};

}  // namespace tessera
