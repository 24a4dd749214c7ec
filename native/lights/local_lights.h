#pragma once

#include "lights/emissive_mesh.h"
#include "lights/light.h"
#include "memory/movable_block.h"

namespace tessera {

/// The lamps and emissive triangles, and the tree that picks among them.
class LocalLights {
 public:
  /// Instancing can multiply emitters without end. Past this many, they light the scene only when a path hits them.
  static constexpr size_t kMaxEmitters = 1U << 22;
  /// With more emitters than this, neighbours share a leaf. So the tree stays small, and quick to build after an edit.
  static constexpr size_t kMostEmitterLeaves = 1U << 15;

  /// A mesh's part of `LightTree::emitters`.
  struct Run {
    uint32_t first = 0, count = 0;
    bool operator==(const Run&) const = default;
  };

  LocalLights() = default;
  /// Directional lights are passed over.
  LocalLights(Device& device, std::span<const Light> lights, std::span<const EmissiveMesh> meshes);

  const Run& runOf(size_t mesh) const { return runs_[mesh]; }
  /// Whether `next` needs the same blocks and runs. If so, `become` writes it to where these lights lie.
  bool canBecome(const LocalLights& next) const;
  void become(const LocalLights& next);

  void listBlocks(Blocks& list);
  LightTree view() const;
  /// The most radiance that a lamp gives a surface at this distance.
  float peakRadiance(float distance) const { return std::max(peakFlat_, peakIntensity_ / squared(distance)); }

 private:
  struct Draft;

  void addLamp(Draft& draft, const Light& light);
  void addEmitters(Draft& draft, std::span<const EmissiveMesh> meshes);

  LightTree tree_{};
  std::vector<Run> runs_;
  MovableBlock nodes_, lamps_, emitters_;
  float peakFlat_ = 0, peakIntensity_ = 0;
};

}  // namespace tessera
