#pragma once

#include "kernel/base/hash.h"
#include "kernel/base/vec.h"

namespace tessera {

/// The same numbers everywhere. When a test fails, find the cause rather than changing its seed.
class Random {
 public:
  explicit Random(uint32_t seed) : key_(hash(seed)) {}

  uint32_t below(uint32_t count) { return hash(key_, drawn_++) % count; }
  float unit() { return toUnitFloat(hash(key_, drawn_++)); }
  float between(float low, float high) { return low + (high - low) * unit(); }
  Vec2 unitSquare() { return {unit(), unit()}; }
  Vec3 inCube(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

  Vec3 direction() {
    const float z = between(-1, 1);
    const float angle = between(0, 2 * kPi);
    return {sqrtf(1 - z * z) * cosf(angle), sqrtf(1 - z * z) * sinf(angle), z};
  }

 private:
  uint32_t key_;
  uint32_t drawn_ = 0;
};

}  // namespace tessera
