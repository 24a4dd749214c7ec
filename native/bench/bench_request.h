#pragma once

#include <istream>

#include "bench/bench_scene.h"
#include "device/device.h"
#include "render/view.h"

namespace tessera {

struct BenchRequest {
  DeviceChoice device = DeviceChoice::kAuto;
  View view;
  uint32_t samples = 0;
  Vec3 lightCentre{};
  float lightSide = 0;
  std::vector<MeshData> meshes;
  std::vector<PlacedMesh> instances;

  BenchScene scene() const { return {meshes, instances}; }
};

/// Reads these words:
///   auto|cuda|cpu  width height samples  position(3) target(3) up(3) fovDegrees  lightCentre(3) lightSide
/// and then for each instance the 12 numbers of its transform and its mesh's cache file, in double quotes.
/// Up to `mostJoined` instances are joined into one mesh.
BenchRequest readBenchRequest(std::istream& input, size_t mostJoined);

}  // namespace tessera
