// Values that all the lanes of a GPU's warp work out together.
#pragma once

#include "kernel/base/warp.h"

namespace tessera {

__device__ inline float fromLane(float value, uint32_t lane) { return __shfl_sync(kAllLanes, value, lane); }

#if __CUDA_ARCH__ >= 800

__device__ inline uint32_t unionInWarp(uint32_t bits) { return __reduce_or_sync(kAllLanes, bits); }
__device__ inline int32_t greatestInWarp(int32_t value) { return __reduce_max_sync(kAllLanes, value); }

#else

template <typename T, typename Combine>
__device__ T combinedInWarp(T value, Combine combine) {
  for (uint32_t distance = kWarpLanes / 2; distance > 0; distance /= 2)
    value = combine(value, __shfl_xor_sync(kAllLanes, value, distance));
  return fromFirstLane(value);
}

__device__ inline uint32_t unionInWarp(uint32_t bits) {
  return combinedInWarp(bits, [](uint32_t a, uint32_t b) { return a | b; });
}

__device__ inline int32_t greatestInWarp(int32_t value) {
  return combinedInWarp(value, [](int32_t a, int32_t b) { return greater(a, b); });
}

#endif

/// Of floats that are not negative, which order as their bits do.
__device__ inline float greatestInWarp(float size) { return bitCast<float>(greatestInWarp(bitCast<int32_t>(size))); }

/// Turns any float's bits into an integer of the same order, and back.
__device__ inline int32_t flippedIfNegative(int32_t bits) { return bits ^ (bits >> 31 & 0x7FFFFFFF); }

}  // namespace tessera
