#pragma once

#include "kernel/base/platform.h"

namespace tessera {

/// Of a space-filling curve's key, for each axis.
constexpr uint32_t kCellBits = 20;

/// For a place from 0 to 1. Any other gets the nearest cell.
HOST_DEVICE uint32_t cellOf(float place) {
  constexpr auto kCells = static_cast<float>(1U << kCellBits);
  return static_cast<uint32_t>(clamp(place * kCells, 0.0F, kCells - 1));
}

/// Takes a bit from each in turn, from the highest down.
HOST_DEVICE uint64_t interleaved(uint32_t first, uint32_t second, uint32_t third) {
  const auto spread = [](uint64_t bits) {
    bits = (bits | bits << 32) & 0x1F00000000FFFFU;
    bits = (bits | bits << 16) & 0x1F0000FF0000FFU;
    bits = (bits | bits << 8) & 0x100F00F00F00F00FU;
    bits = (bits | bits << 4) & 0x10C30C30C30C30C3U;
    return (bits | bits << 2) & 0x1249249249249249U;
  };
  return spread(first) << 2 | spread(second) << 1 | spread(third);
}

}  // namespace tessera
