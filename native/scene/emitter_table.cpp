#include "scene/emitter_table.h"

#include <algorithm>

namespace tessera {

bool EmitterTable::add(uint32_t instance, const MeshFile& mesh, const Affine& meshToWorld,
                       std::span<const float> slotLuminances) {
  const auto emits = [](float luminance) { return luminance > 0; };
  if (emitters_.size() >= kMaxEmitters || std::none_of(slotLuminances.begin(), slotLuminances.end(), emits))
    return false;
  const MeshView& view = mesh.view();
  for (uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
    const float emission = slotLuminances[view.materialSlots[triangle]];
    if (!emits(emission)) continue;
    const Corners corners = view.triangles[triangle];
    const auto edgeTo = [&](uint32_t corner) {
      return meshToWorld.vector(view.positions[corner] - view.positions[corners.a]);
    };
    const double area = 0.5 * toPolar(cross(edgeTo(corners.b), edgeTo(corners.c)), {}).length;
    if (area == 0) continue;
    runningPower_.push_back(power() + area * emission);
    emitters_.push_back({instance, triangle});
  }
  return true;
}

EmitterList EmitterTable::upload(Device& device) {
  if (emitters_.empty()) return {};
  HostVector<uint32_t> cdf(emitters_.size());
  std::transform(runningPower_.begin(), runningPower_.end(), cdf.begin(),
                 [total = power()](double running) { return static_cast<uint32_t>(running / total * UINT32_MAX); });
  deviceEmitters_ = {device, MemoryUse::kGeometry, emitters_};
  deviceCdf_ = {device, MemoryUse::kGeometry, cdf};
  return {deviceEmitters_.data(), deviceCdf_.data(), static_cast<uint32_t>(cdf.size()),
          static_cast<float>(1 / power())};
}

}  // namespace tessera
