// From scene light to what a screen can show.
#pragma once

#include "kernel/shading/srgb.h"

namespace tessera {

enum class ViewTransform : uint8_t { kPbrNeutral, kAgx, kAces, kSrgb };

struct ColorMatrix {
  Vec3 red, green, blue;

  HOST_DEVICE Vec3 operator*(Vec3 color) const { return {dot(red, color), dot(green, color), dot(blue, color)}; }
};

/// Khronos PBR Neutral: base colours come through unchanged, and only highlights are compressed and paled.
HOST_DEVICE Vec3 pbrNeutral(Vec3 color) {
  constexpr float kFresnelFloor = 0.04F;
  constexpr float kKnee = 0.8F - kFresnelFloor;
  constexpr float kDesaturation = 0.15F;
  const float low = least(color);
  color = color - splat(low < 2.0F * kFresnelFloor ? low - low * low / (4.0F * kFresnelFloor) : kFresnelFloor);
  const float peak = largest(color);
  if (peak <= kKnee) return color;
  const float newPeak = 1.0F - (1.0F - kKnee) * (1.0F - kKnee) / (peak + 1.0F - 2.0F * kKnee);
  return mix(splat(newPeak), color * (newPeak / peak), 1.0F / (kDesaturation * (peak - newPeak) + 1.0F));
}

/// Sobotka's AgX: an S-curve over 16.5 stops, on primaries drawn towards grey, so that bright colours fade to white.
HOST_DEVICE Vec3 agx(Vec3 color) {
  const ColorMatrix inset{
      {0.842401F, 0.078437F, 0.079162F}, {0.042401F, 0.878437F, 0.079162F}, {0.042401F, 0.078437F, 0.879162F}};
  const ColorMatrix outset{
      {1.196999F, -0.098046F, -0.098953F}, {-0.053001F, 1.151954F, -0.098953F}, {-0.053001F, -0.098046F, 1.151047F}};
  const Vec3 encoded = perChannel(inset * color, [](float value) {
    const float fromGrey = clamp(log2f(greater(value, 1e-10F) / 0.18F), -10.0F, 6.5F) / 16.5F;
    // The slope at grey is 2, and the factors bring the two ends to 0 and 1.
    const float power = fromGrey < 0.0F ? 3.0F : 3.25F;
    const float bend = (fromGrey < 0.0F ? 59.507875F : 69.862789F) * powf(fabsf(fromGrey), power);
    return 0.5F + 2.0F * fromGrey * powf(1.0F + bend, -1.0F / power);
  });
  return perChannel(saturate(outset * encoded), [](float value) { return powf(value, 2.2F); });
}

/// Stephen Hill's fit to the ACES 1 reference rendering and sRGB output transforms.
HOST_DEVICE Vec3 aces(Vec3 color) {
  const ColorMatrix toWorking{
      {0.59719F, 0.35458F, 0.04823F}, {0.076F, 0.90834F, 0.01566F}, {0.0284F, 0.13383F, 0.83777F}};
  const ColorMatrix toScreen{
      {1.60475F, -0.53108F, -0.07367F}, {-0.10208F, 1.10813F, -0.00605F}, {-0.00327F, -0.07276F, 1.07602F}};
  return toScreen * perChannel(toWorking * color, [](float v) {
           return (v * (v + 0.0245786F) - 0.000090537F) / (v * (0.983729F * v + 0.432951F) + 0.238081F);
         });
}

/// Linear, from 0 to 1.
HOST_DEVICE Vec3 applyViewTransform(ViewTransform transform, Vec3 color) {
  color = clamp(color, splat(0.0F), splat(1e9F));
  if (transform == ViewTransform::kAgx) return agx(color);
  if (transform == ViewTransform::kAces) return saturate(aces(color));
  return saturate(transform == ViewTransform::kSrgb ? color : pbrNeutral(color));
}

}  // namespace tessera
