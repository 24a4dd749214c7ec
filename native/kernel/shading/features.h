// What a scene may use. A kernel that is compiled for one scene leaves the rest out, and gives the same bits.
#pragma once

#include "kernel/base/platform.h"

/// X(name as the statistics give it, enumerator).
#define TESSERA_FEATURE_LIST(X)                   \
  X("emission", kEmission)                        \
  X("unlit", kUnlit)                              \
  X("transmission", kTransmission)                \
  X("solids", kSolids)                            \
  X("dispersion", kDispersion)                    \
  X("diffuse transmission", kDiffuseTransmission) \
  X("clear coat", kClearcoat)                     \
  X("sheen", kSheen)                              \
  X("iridescence", kIridescence)                  \
  X("anisotropy", kAnisotropy)                    \
  X("environment map", kEnvironmentMap)           \
  X("suns", kSuns)                                \
  X("round lamps", kRoundLamps)                   \
  X("flat lamps", kFlatLamps)                     \
  X("ground", kGround)                            \
  X("backdrop", kBackdrop)                        \
  X("vertex colours", kVertexColors)              \
  X("tangents", kTangents)                        \
  X("further UV sets", kOtherUvSets)              \
  X("colour maps", kColorMaps)                    \
  X("metal and roughness maps", kFinishMaps)      \
  X("normal maps", kNormalMaps)                   \
  X("bump maps", kBumpMaps)                       \
  X("emissive maps", kEmissiveMaps)               \
  X("specular maps", kSpecularMaps)               \
  X("maps of layers", kLayerMaps)                 \
  X("triplanar mapping", kTriplanar)              \
  X("point clouds", kClouds)                      \
  X("strands", kStrands)                          \
  X("motion", kMotion)                            \
  X("subsurface scattering", kSubsurface)         \
  X("volumes", kVolumes)

/// The bits of the `Features` that this compilation keeps.
#ifndef TESSERA_FEATURES
#define TESSERA_FEATURES 0xFFFFFFFFU
#endif

namespace tessera {

enum class Feature : uint8_t {
#define TESSERA_FEATURE(name, enumerator) enumerator,
  TESSERA_FEATURE_LIST(TESSERA_FEATURE)
#undef TESSERA_FEATURE
};

struct Features {
  uint32_t bits = 0;

  HOST_DEVICE constexpr bool has(Feature feature) const { return (bits >> static_cast<uint32_t>(feature) & 1U) != 0; }
  HOST_DEVICE constexpr bool covers(Features other) const { return (other.bits & ~bits) == 0; }
  HOST_DEVICE constexpr void addIf(bool used, Feature feature) {
    bits |= (used ? 1U : 0U) << static_cast<uint32_t>(feature);
  }
};

/// Joined to a test that the scene would fail anyway, it lets the compiler drop what the test guards.
HOST_DEVICE constexpr bool mayUse(Feature feature) { return Features{TESSERA_FEATURES}.has(feature); }
HOST_DEVICE constexpr bool mayUseLamps() { return mayUse(Feature::kRoundLamps) || mayUse(Feature::kFlatLamps); }
HOST_DEVICE constexpr bool mayUseOtherShapes() {
  return mayUse(Feature::kClouds) || mayUse(Feature::kStrands) || mayUse(Feature::kVolumes);
}
HOST_DEVICE constexpr bool mayUseLightTree() { return mayUseLamps() || mayUse(Feature::kEmission); }

/// A value that is zero in any scene without the feature.
template <typename T>
HOST_DEVICE T ifUsed(Feature feature, T value) {
  return mayUse(feature) ? value : T{};
}

}  // namespace tessera
