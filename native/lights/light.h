#pragma once

#include "kernel/base/vec.h"

namespace tessera {

constexpr size_t kMaxLights = 1U << 17;

/// Light of app/document/light.ts. Each kind reads only its own fields.
struct Light {
  enum class Kind : uint8_t { kPoint, kSpot, kDirectional, kRectangle, kDisc };

  Kind kind = Kind::kPoint;
  /// With the intensity in it.
  Vec3 color{1, 1, 1};
  Vec3 position{0, 0, 0};
  Vec3 direction{0, 0, -1};
  Vec3 up{0, 1, 0};
  /// In metres, or radians if it is directional.
  float radius = 0;
  float innerAngle = 0, outerAngle = kPi / 4;
  float width = 1, height = 1;
};

}  // namespace tessera
