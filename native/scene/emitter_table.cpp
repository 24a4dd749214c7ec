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
    power_ += area * emission;
    runningPower_.push_back(power_);
    emitters_.push_back({instance, triangle});
  }
  return true;
}

void EmitterTable::seal(Device& device) {
  const HostVector<double> running = std::move(runningPower_);
  HostVector<uint32_t> cdf(running.size());
  std::transform(running.begin(), running.end(), cdf.begin(),
                 [this](double sum) { return static_cast<uint32_t>(sum / power_ * UINT32_MAX); });
  list_ = blockFrom(device, MemoryUse::kGeometry, Tier::kAttributes, std::move(emitters_));
  cdf_ = blockFrom(device, MemoryUse::kGeometry, Tier::kAttributes, std::move(cdf));
  list_.noteReads(1);
  cdf_.noteReads(std::log2(1 + running.size()));
}

EmitterList EmitterTable::view() const {
  if (power_ == 0) return {};
  return {list_.data<Emitter>(), cdf_.data<uint32_t>(), static_cast<uint32_t>(list_.bytes() / sizeof(Emitter)),
          static_cast<float>(1 / power_)};
}

}  // namespace tessera
