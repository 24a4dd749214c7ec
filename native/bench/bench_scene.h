#pragma once

#include "bench/mesh_writer.h"

namespace tessera {

struct PlacedMesh {
  uint32_t mesh;
  Affine meshToWorld;
};

/// What the benchmarks trace. With no instances it is one mesh, as it stands, and has no top level.
struct BenchScene {
  std::span<const MeshData> meshes;
  std::span<const PlacedMesh> instances;

  BenchScene(std::span<const MeshData> all, std::span<const PlacedMesh> placed) : meshes(all), instances(placed) {}
  BenchScene(const MeshData& only) : meshes(&only, 1) {}

  std::array<Vec3, 3> cornersOf(const Hit& hit) const {
    const PlacedMesh placed = instances.empty() ? PlacedMesh{0, kIdentity} : instances[hit.instance];
    const MeshData& mesh = meshes[placed.mesh];
    const auto [a, b, c] = mesh.triangles[hit.primitive];
    const auto corner = [&](uint32_t vertex) { return placed.meshToWorld.point(mesh.positions[vertex]); };
    return {corner(a), corner(b), corner(c)};
  }
};

}  // namespace tessera
