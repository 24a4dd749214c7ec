// The sRGB transfer function (IEC 61966-2-1).
#pragma once

#include <array>

#include "kernel/base/vec.h"

namespace tessera {

HOST_DEVICE float srgbToLinear(float encoded) {
  return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

HOST_DEVICE float linearToSrgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1.0F / 2.4F) - 0.055F;
}

/// A power is cheaper than a scattered load on the GPU, and dearer on the CPU.
HOST_DEVICE float srgbByteToLinear(uint32_t byte) {
#ifdef __CUDA_ARCH__
  // srgbToLinear, with its divisions folded into the constants: a shading kernel holds hundreds of these.
  const auto value = static_cast<float>(byte);
  return byte <= 10 ? value * (1.0F / (255 * 12.92F)) : powf(fmaf(value, 1.0F / (255 * 1.055F), 0.055F / 1.055F), 2.4F);
#else
  static const std::array<float, 256> table = [] {
    std::array<float, 256> values{};
    for (uint32_t index = 0; index < values.size(); ++index)
      values[index] = srgbToLinear(static_cast<float>(index) / 255.0F);
    return values;
  }();
  return table[byte];
#endif
}

}  // namespace tessera
