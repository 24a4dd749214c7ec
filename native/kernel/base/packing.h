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

/// Where a direction lies on an octahedron that is laid out flat, from -1 to 1.
HOST_DEVICE Vec2 unfoldOctahedron(Vec3 direction) {
  const Vec3 point = direction / (fabsf(direction.x) + fabsf(direction.y) + fabsf(direction.z));
  const auto unfolded = [&](float own, float other) {
    return clamp(select(direction.z >= 0.0F, own, copysignf(1.0F - fabsf(other), own)), -1.0F, 1.0F);
  };
  return {unfolded(point.x, point.y), unfolded(point.y, point.x)};
}

HOST_DEVICE Vec3 foldOctahedron(Vec2 place) {
  const float z = 1.0F - fabsf(place.x) - fabsf(place.y);
  const float fold = greater(-z, 0.0F);
  return {place.x - copysignf(fold, place.x), place.y - copysignf(fold, place.y), z};
}

/// A unit vector in 16 bits, to within a degree. No direction gives 0.
HOST_DEVICE uint16_t packDirection(Vec3 direction) {
  const Vec2 place = unfoldOctahedron(direction);
  const auto byteOf = [](float value) { return static_cast<uint32_t>(value * 127.0F + 128.5F); };
  return static_cast<uint16_t>(byteOf(place.x) << 8 | byteOf(place.y));
}

/// 0 gives the zero vector.
HOST_DEVICE Vec3 unpackDirection(uint16_t bits) {
  if (bits == 0) return {};
  const float x = (static_cast<float>(bits >> 8) - 128.0F) * (1.0F / 127);
  const float y = (static_cast<float>(bits & 0xFFU) - 128.0F) * (1.0F / 127);
  return normalize(foldOctahedron({x, y}));
}

}  // namespace tessera
