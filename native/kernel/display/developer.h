#pragma once

#include "kernel/base/hash.h"
#include "kernel/display/view_transforms.h"
#include "kernel/wavefront/integrator_settings.h"

namespace tessera {

/// TRAVERSAL_COST_RAMP of app/document/stats.ts, as sRGB. Its five stops lie at 0 to 4.
HOST_DEVICE Vec3 rampColor(float stop) {
  const auto past = [stop](float earlier) { return saturate(stop - earlier); };
  Vec3 bytes = mix(Vec3{20, 20, 80}, Vec3{30, 120, 200}, past(0));
  bytes = mix(bytes, Vec3{60, 200, 120}, past(1));
  bytes = mix(bytes, Vec3{250, 220, 60}, past(2));
  return mix(bytes, Vec3{220, 40, 40}, past(3)) / 255.0F;
}

/// One band for each stop, from four under middle grey to four over.
HOST_DEVICE Vec3 stopColor(float level) { return rampColor(2.0F + 0.5F * rintf(log2f(greater(level, 1e-6F) / 0.18F))); }

/// Turns a pixel's mean into sRGB bytes with straight alpha.
struct Developer {
  Output output;
  /// Exposure and white balance.
  ColorMatrix gain;
  ViewTransform transform;
  /// Linear. With an alpha of 1, it is put behind the image.
  Vec4 backdrop;
  /// The depth that shows as middle grey.
  float middleDepth;
  /// False colour, in the view transform's place.
  bool showsStops;

  HOST_DEVICE uint32_t bytesOf(Vec4 mean, uint32_t pixel) const {
    Vec3 color = mean.w > 0.0F ? mean.xyz() / mean.w : Vec3{};
    if (!isLight(output) && output != Output::kBaseColor) {
      // Data fades to black over any backdrop, so that no colour of that passes for a value.
      const Vec3 data = output == Output::kTraversalCost ? dataColor(mean.xyz())
                                                         : dataColor(color) * (backdrop.w > 0.0F ? mean.w : 1.0F);
      return encode(data, greater(mean.w, backdrop.w), pixel);
    }
    if (showsStops) return encode(stopColor(luminance(gain * color)), mean.w, pixel);
    color = applyViewTransform(transform, gain * color);
    if (backdrop.w > 0.0F) color = mix(backdrop.xyz(), color, saturate(mean.w));
    return encode(perChannel(color, [](float linear) { return linearToSrgb(linear); }), greater(mean.w, backdrop.w),
                  pixel);
  }

  HOST_DEVICE Vec3 dataColor(Vec3 value) const {
    if (output == Output::kTraversalCost) return rampColor(0.5F * log2f(greater(value.x, 2.0F)) - 0.5F);
    if (largest(absolute(value)) == 0.0F) return {};
    if (output == Output::kNormal || output == Output::kNormalGuide) return (value + splat(1.0F)) * 0.5F;
    if (output == Output::kDepth) return splat(1.0F / (1.0F + squared(squared(value.x / middleDepth))));
    if (output == Output::kUv)
      return perChannel(value, [](float coordinate) { return coordinate - floorf(coordinate); });
    if (!isUnfiltered(output)) return value;
    // Neighbouring ids get hues far apart.
    const auto id = static_cast<uint32_t>(rintf(value.x));
    const float hue = toUnitFloat(id * 0x9E3779B9U);
    const float lightness = 0.4F + 0.25F * toUnitFloat(hash(id));
    return perChannel({hue, hue + 1.0F / 3, hue + 2.0F / 3},
                      [=](float turn) { return lightness + 0.35F * onCircle(turn).x; });
  }

  HOST_DEVICE static uint32_t encode(Vec3 srgb, float alpha, uint32_t pixel) {
    // Dither hides the bands that 8 bits leave in smooth backdrops. It leaves pure black and white alone.
    const float dither = 0.01F + 0.98F * toUnitFloat(hash(pixel));
    const auto byte = [](float value, float rounding) {
      return static_cast<uint32_t>(saturate(value) * 255.0F + rounding);
    };
    return byte(srgb.x, dither) | byte(srgb.y, dither) << 8 | byte(srgb.z, dither) << 16 | byte(alpha, 0.5F) << 24;
  }
};

}  // namespace tessera
