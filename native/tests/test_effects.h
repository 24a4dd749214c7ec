// Strands, deforming meshes and volumes for tests, made through real cache files.
#pragma once

#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {

/// Each is a run of positions with their radii.
using Strands = std::vector<std::vector<Vec4>>;

/// `mostPieces` is as in `buildStrandTree`.
GeometryMaker strandsOf(const Strands& strands, uint32_t mostPieces = 0);
/// Crooked and tapering, within about 1 of the origin.
Strands tangle(Random& random, uint32_t count, float radius);

/// The middle pose is the mesh's own.
GeometryMaker deformingMeshOf(const std::vector<MeshData>& poses);
MeshData moved(MeshData mesh, const std::function<Vec3(Vec3)>& move);

/// A cube of cells from the origin on. The fields are functions of a place from 0 to 1, and density is optical depth
/// along the whole side. Cells that hold nothing are left out.
struct TestVolume {
  uint32_t cellsPerSide;
  std::function<float(Vec3)> density, heat{};

  GeometryMaker maker() const;
  /// Puts it from -1 to 1.
  Affine transform() const {
    return scaled(splat(2.0F / static_cast<float>(cellsPerSide * VolumeCell::kSide)), splat(-1));
  }
};

MaterialRecord hairOf(float melanin);
MaterialRecord scattering(Vec3 color, Vec3 radius, float anisotropy = 0);

/// About the up axis, and then moved.
Affine turnedBy(float radians, Vec3 offset = {});
/// In `count` keys. It also makes the middle one the instance's transform.
void setMotion(TestScene& scene, const std::string& instance, uint32_t count,
               const std::function<Affine(float)>& transformAt);

/// Adds hair, wax, smoke with fire, and things that move, to the still life.
void addEffects(TestScene& scene);

}  // namespace tessera
