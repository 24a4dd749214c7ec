#pragma once

#include "lights/light_bounds.h"
#include "scene/cache_files.h"

namespace tessera {

/// One material slot's emission.
struct Glow {
  Vec3 radiance{0, 0, 0};
  bool doubleSided = false;
  TextureSlot slot{};
  /// Null if it has no texture.
  const TextureFile* image = nullptr;
};

/// An instance, as a source of light.
struct EmissiveMesh {
  uint32_t instance;
  const MeshFile* file;
  Affine meshToWorld;
  bool mirrored;
  std::vector<Glow> slots;

  bool emits(uint32_t triangle) const { return largest(slots[file->view().materialSlots[triangle]].radiance) > 0; }
  /// Of a triangle that emits. Its power follows its part of the texture, and is zero only if it has no area.
  LightBounds boundsOf(uint32_t triangle) const;
};

}  // namespace tessera
