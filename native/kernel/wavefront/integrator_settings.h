#pragma once

#include "kernel/lights/ground.h"
#include "kernel/volumes/fog.h"

namespace tessera {

/// View.output of app/engine/addon.ts. Those before kBaseColor are light, and the others data.
enum class Output : uint8_t {
  kBeauty,
  kEmission,
  kDirect,
  kIndirect,
  kBaseColor,
  kNormal,
  kDepth,
  kRoughness,
  kMetalness,
  kUv,
  kObjectId,
  kMaterialId,
  kTraversalCost,
  kAlbedoGuide,
  kNormalGuide
};

HOST_DEVICE bool isLight(Output output) { return output < Output::kBaseColor; }
HOST_DEVICE bool isGuide(Output output) { return output >= Output::kAlbedoGuide; }
/// A mean of these across an edge would mean nothing, so they are taken at the pixel's centre.
HOST_DEVICE bool isUnfiltered(Output output) {
  return output == Output::kDepth || output == Output::kObjectId || output == Output::kMaterialId;
}

/// What the camera sees where it meets nothing.
enum class Backdrop : uint8_t { kEnvironment, kTransparent, kBlurred };

struct IntegratorSettings {
  uint32_t seed = 0;
  /// The most scattering events on a path.
  uint32_t bounces = 8;
  Output output = Output::kBeauty;
  Backdrop backdrop = Backdrop::kEnvironment;
  /// Roughens what a path meets after a rough bounce: sharp caustics blur, and their fireflies go.
  bool regularise = false;
  /// Hides the facets of a smooth-shaded mesh where light grazes it.
  bool smoothShadowEdges = false;
  /// Shadow rays go straight through glass and take its tint, in place of caustics.
  bool glassShadows = false;
  /// The most light that a path brings after two or more events.
  float fireflyClamp = kLargestFloat;
  Ground ground{};
  Fog fog{};

  HOST_DEVICE uint32_t fewestEvents() const {
    if (output == Output::kIndirect) return 2;
    return output == Output::kDirect ? 1 : 0;
  }

  HOST_DEVICE uint32_t mostEvents() const {
    if (output == Output::kDirect) return lesser(bounces, 1U);
    return output == Output::kBeauty || output == Output::kIndirect || isGuide(output) ? bounces : 0;
  }
};

}  // namespace tessera
