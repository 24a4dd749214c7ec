// The colours of a cloud's points, which multiply its material's.
#pragma once

#include "kernel/base/hash.h"
#include "kernel/shading/scene_view.h"
#include "kernel/shading/srgb.h"

namespace tessera {

/// In sRGB, with red in the lowest byte, as in a cloud file.
HOST_DEVICE Vec3 linearOfPaint(uint32_t paint) {
  return {srgbByteToLinear(paint & 0xFFU), srgbByteToLinear(paint >> 8 & 0xFFU), srgbByteToLinear(paint >> 16 & 0xFFU)};
}

HOST_DEVICE constexpr uint32_t paintOf(uint32_t red, uint32_t green, uint32_t blue) {
  return red | green << 8 | blue << 16;
}

/// From the lowest to the highest.
DEVICE_TABLE uint32_t kHeightPaints[]{paintOf(60, 80, 190),  paintOf(50, 170, 200), paintOf(90, 195, 110),
                                      paintOf(240, 220, 90), paintOf(235, 125, 60), paintOf(200, 55, 60)};
constexpr uint32_t kHeightSteps = sizeof(kHeightPaints) / sizeof(uint32_t) - 1;

/// By the classes of LAS 1.4.
DEVICE_TABLE uint32_t kClassPaints[]{
    paintOf(190, 190, 190),  // never classified
    paintOf(215, 215, 215),  // unclassified
    paintOf(175, 130, 85),   // ground
    paintOf(175, 220, 120),  // low vegetation
    paintOf(105, 185, 85),   // medium vegetation
    paintOf(45, 135, 60),    // high vegetation
    paintOf(230, 105, 75),   // building
    paintOf(235, 70, 200),   // low noise
    paintOf(240, 200, 130),  // model key point
    paintOf(65, 135, 230),   // water
    paintOf(130, 90, 165),   // rail
    paintOf(105, 105, 115),  // road
    paintOf(200, 200, 150),  // overlap
    paintOf(250, 235, 130),  // guard wire
    paintOf(250, 215, 50),   // conductor
    paintOf(240, 160, 45),   // transmission tower
    paintOf(200, 170, 60),   // insulator
    paintOf(110, 195, 205),  // bridge deck
    paintOf(235, 70, 130),   // high noise
};
constexpr uint32_t kNamedClasses = sizeof(kClassPaints) / sizeof(uint32_t);

/// `height` is in scene space.
HOST_DEVICE Vec3 colorOfPoint(const CloudLook& look, const CloudView& cloud, uint32_t point, float height) {
  const PointColoring by = look.colorBy;
  if (by == PointColoring::kFile && cloud.hasColors) return linearOfPaint(cloud.paints[point]);
  if (by == PointColoring::kClass && cloud.hasClasses) {
    const uint32_t kind = cloud.paints[point] >> 24;
    return linearOfPaint(kind < kNamedClasses ? kClassPaints[kind] : (hash(kind) & 0x9F9F9FU) + 0x505050U);
  }
  if (by == PointColoring::kHeight) {
    const float place = saturate((height - look.lowest) * look.perHeight) * kHeightSteps;
    const uint32_t step = lesser(static_cast<uint32_t>(place), kHeightSteps - 1);
    return mix(linearOfPaint(kHeightPaints[step]), linearOfPaint(kHeightPaints[step + 1]),
               place - static_cast<float>(step));
  }
  // The darkest still shows its shape.
  if ((by == PointColoring::kFile || by == PointColoring::kIntensity) && cloud.intensities != nullptr)
    return splat(srgbToLinear(mix(0.15F, 1.0F, static_cast<float>(cloud.intensities[point]) / 255)));
  return splat(1.0F);
}

}  // namespace tessera
