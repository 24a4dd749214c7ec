#pragma once

#include "kernel/base/hash.h"
#include "kernel/shading/srgb.h"
#include "kernel/wavefront/film.h"
#include "kernel/wavefront/kernel_info.h"

namespace tessera {

/// Khronos PBR Neutral: base colours come through unchanged, and only highlights are compressed and paled.
HOST_DEVICE Vec3 pbrNeutral(Vec3 color) {
  constexpr float kFresnelFloor = 0.04F;
  constexpr float kKnee = 0.8F - kFresnelFloor;
  constexpr float kDesaturation = 0.15F;
  const float least = -largest(-color);
  color = color - splat(least < 2.0F * kFresnelFloor ? least - least * least / (4.0F * kFresnelFloor) : kFresnelFloor);
  const float peak = largest(color);
  if (peak <= kKnee) return color;
  const float newPeak = 1.0F - (1.0F - kKnee) * (1.0F - kKnee) / (peak + 1.0F - 2.0F * kKnee);
  return mix(splat(newPeak), color * (newPeak / peak), 1.0F / (kDesaturation * (peak - newPeak) + 1.0F));
}

/// The sRGB colour for a ray's node visits and shape tests: TRAVERSAL_COST_RAMP of app/document/stats.ts.
HOST_DEVICE Vec3 costColor(float steps) {
  const float stop = 0.5F * log2f(greater(steps, 2.0F)) - 0.5F;
  const auto past = [stop](float earlier) { return clamp(stop - earlier, 0.0F, 1.0F); };
  Vec3 bytes = mix(Vec3{20, 20, 80}, Vec3{30, 120, 200}, past(0));
  bytes = mix(bytes, Vec3{60, 200, 120}, past(1));
  bytes = mix(bytes, Vec3{250, 220, 60}, past(2));
  return mix(bytes, Vec3{220, 40, 40}, past(3)) / 255.0F;
}

/// Turns a run of the film's pixels into sRGB bytes with straight alpha.
struct DisplayKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 256, .residentThreads = 1024};
  const FilmPixel* pixels;
  FilmResolver resolver;
  float gain;
  bool showsCost;
  uint32_t firstPixel, pixelCount;
  uint32_t* rgba;

  HOST_DEVICE Vec3 srgbOf(Vec4 mean) const {
    const Vec3 color = pbrNeutral(mean.xyz() * (mean.w > 0.0F ? gain / mean.w : 0.0F));
    return {linearToSrgb(color.x), linearToSrgb(color.y), linearToSrgb(color.z)};
  }

  HOST_DEVICE void run(Thread thread) const {
    forEachItem(thread, pixelCount, [&](uint32_t index) {
      const uint32_t pixel = firstPixel + index;
      const Vec4 mean = resolver.mean(pixels[pixel], pixel);
      const Vec3 color = showsCost ? costColor(mean.x) : srgbOf(mean);
      // Dither hides the bands that 8 bits leave in smooth backdrops. It leaves pure black and white alone.
      const float dither = 0.01F + 0.98F * toUnitFloat(hash(pixel));
      const auto byte = [](float value, float rounding) {
        return static_cast<uint32_t>(clamp(value, 0.0F, 1.0F) * 255.0F + rounding);
      };
      rgba[index] =
          byte(color.x, dither) | byte(color.y, dither) << 8 | byte(color.z, dither) << 16 | byte(mean.w, 0.5F) << 24;
    });
  }
};

}  // namespace tessera
