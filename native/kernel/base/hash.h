#pragma once

#include "kernel/base/platform.h"

namespace tessera {

/// A bijection in which each input bit flips each output bit half the time (MurmurHash3's finaliser).
HOST_DEVICE uint32_t hash(uint32_t value) {
  value = (value ^ value >> 16) * 0x85EBCA6BU;
  value = (value ^ value >> 13) * 0xC2B2AE35U;
  return value ^ value >> 16;
}

HOST_DEVICE uint32_t hash(uint32_t state, uint32_t value) { return hash(state + 0x9E3779B9U * (value + 1)); }

/// The top 24 bits as a float in [0, 1).
HOST_DEVICE float toUnitFloat(uint32_t bits) { return static_cast<float>(bits >> 8) * 0x1p-24F; }

}  // namespace tessera
