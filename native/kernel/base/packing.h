// Numbers and directions in fewer bits.
#pragma once

#include "kernel/base/vec.h"

namespace tessera {

/// A float that is not negative, with its whole range and nine significant bits.
struct ShortFloat {
  uint16_t bits;

  HOST_DEVICE static ShortFloat of(float value) {
    return {static_cast<uint16_t>((bitCast<uint32_t>(clamp(value, 0.0F, 1e38F)) + 0x4000U) >> 15)};
  }
  HOST_DEVICE float value() const { return bitCast<float>(uint32_t{bits} << 15); }
};

/// A unit vector on an unfolded octahedron, in 16 bits and to within a degree. No direction gives 0.
HOST_DEVICE uint16_t packDirection(Vec3 direction) {
  const Vec3 point = direction / (fabsf(direction.x) + fabsf(direction.y) + fabsf(direction.z));
  const auto byteOf = [&](float own, float other) {
    const float unfolded = select(direction.z >= 0.0F, own, copysignf(1.0F - fabsf(other), own));
    return static_cast<uint32_t>(clamp(unfolded, -1.0F, 1.0F) * 127.0F + 128.5F);
  };
  return static_cast<uint16_t>(byteOf(point.x, point.y) << 8 | byteOf(point.y, point.x));
}

/// 0 gives the zero vector.
HOST_DEVICE Vec3 unpackDirection(uint16_t bits) {
  if (bits == 0) return {};
  const float x = (static_cast<float>(bits >> 8) - 128.0F) * (1.0F / 127);
  const float y = (static_cast<float>(bits & 0xFFU) - 128.0F) * (1.0F / 127);
  const float z = 1.0F - fabsf(x) - fabsf(y);
  const float fold = greater(-z, 0.0F);
  return normalize({x - copysignf(fold, x), y - copysignf(fold, y), z});
}

}  // namespace tessera
