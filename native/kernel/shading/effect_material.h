// What a material's effects make of its base colour.
#pragma once

#include "kernel/bsdf/hair_bsdf.h"
#include "kernel/shading/scene_view.h"

namespace tessera {

HOST_DEVICE const MaterialEffects& effectsOf(const SceneView& scene, const Material* material) {
  return scene.effects.materials[material - scene.materials];
}

HOST_DEVICE Vec3 absorptionOf(const MaterialEffects& hair, Vec3 baseColor) {
  return HairValues::dye(baseColor, hair.radialRoughness) + HairValues::pigment(hair.melanin, hair.melaninRedness);
}

/// The colour that the thing has from afar, for meters and denoisers.
HOST_DEVICE Vec3 apparentColor(const MaterialEffects& effects, GeometryKind kind, Vec3 baseColor) {
  if (isA<GeometryKind::kStrands>(kind) && effects.hair)
    return HairValues::colorOf(absorptionOf(effects, baseColor), effects.radialRoughness);
  if (isA<GeometryKind::kVolume>(kind)) return baseColor;
  return baseColor * mix(splat(1.0F), effects.subsurfaceColor, effects.subsurface);
}

}  // namespace tessera
