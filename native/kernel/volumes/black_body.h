#pragma once

#include "kernel/base/vec.h"

namespace tessera {

/// The colour of a black body, with a luminance of 1: Planck's law under the CIE 1931 observer, at every 40 nm.
HOST_DEVICE_LARGE Vec3 blackBodyColor(float kelvin) {
  // The second radiation constant, in micrometres times kelvin. Colder than 400 K, the exponential would overflow.
  const float exponent = 14388.0F / greater(kelvin, 400.0F);
  Vec3 xyz{};
  const auto add = [&](float micrometres, Vec3 observer) {
    const float power = 1.0F / (squared(squared(micrometres)) * micrometres * (expf(exponent / micrometres) - 1.0F));
    xyz = scaleAdd(observer, power, xyz);
  };
  add(0.42F, {0.134F, 0.004F, 0.646F});
  add(0.46F, {0.291F, 0.060F, 1.669F});
  add(0.50F, {0.005F, 0.323F, 0.272F});
  add(0.54F, {0.290F, 0.954F, 0.020F});
  add(0.58F, {0.916F, 0.870F, 0.002F});
  add(0.62F, {0.854F, 0.381F, 0.0F});
  add(0.66F, {0.165F, 0.061F, 0.0F});
  add(0.70F, {0.011F, 0.004F, 0.0F});
  const Vec3 color = greater(xyzToRec709(xyz / xyz.y), splat(0.0F));
  return color / luminance(color);
}

}  // namespace tessera
