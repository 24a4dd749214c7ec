#pragma once

#include "memory/movable_block.h"
#include "scene/cache_files.h"

namespace tessera {

/// Gathers the scene's emissive triangles, to be drawn in proportion to their power.
class EmitterTable {
 public:
  /// Instancing can multiply emitters without end. Past this many, they light the scene only when a path hits them.
  static constexpr size_t kMaxEmitters = 1U << 22;

  /// `slotLuminances` has the emission of each material slot. Returns whether the instance's emitters were taken.
  bool add(uint32_t instance, const MeshFile& mesh, const Affine& meshToWorld, std::span<const float> slotLuminances);

  /// The sum of area x luminance.
  double power() const { return power_; }

  /// After the last `add`.
  void seal(Device& device);
  void listBlocks(Blocks& list) { list.insert(list.end(), {&list_, &cdf_}); }
  EmitterList view() const;

 private:
  HostVector<Emitter> emitters_;
  HostVector<double> runningPower_;
  double power_ = 0;
  MovableBlock list_, cdf_;
};

}  // namespace tessera
