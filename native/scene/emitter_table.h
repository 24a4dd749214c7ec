#pragma once

#include "device/device_buffer.h"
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
  double power() const { return runningPower_.empty() ? 0 : runningPower_.back(); }

  /// The list stays valid while this table lives.
  EmitterList upload(Device& device);

 private:
  HostVector<Emitter> emitters_;
  HostVector<double> runningPower_;
  DeviceBuffer<Emitter> deviceEmitters_;
  DeviceBuffer<uint32_t> deviceCdf_;
};

}  // namespace tessera
