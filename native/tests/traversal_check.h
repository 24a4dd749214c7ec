#pragma once

#include "bench/ray_batch.h"
#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {

/// Placed meshes, and a check that traversal finds in them exactly what brute force finds.
class TraversalCheck {
 public:
  explicit TraversalCheck(TreeBuilder build = buildThoroughTree) : build_(build) {}

  /// Returns how many levels the mesh's tree has.
  uint32_t add(const MeshData& mesh, const std::vector<Affine>& transforms = {kIdentity});

  /// Aimed at corners, edges and insides of triangles: from near and far, along axes, and with short reach.
  std::vector<Ray> awkwardRays(Random& random, uint32_t count) const;

  /// Runs of 32 rays close around awkward ones, as a camera's are.
  std::vector<Ray> awkwardBundles(Random& random, uint32_t bundles) const;

  struct Outcome {
    HostVector<Hit> hits;
    uint32_t topLevels;
  };

  /// Closest hits and any hits in both layouts, in one launch and parked every few steps. The second half count as
  /// camera rays.
  Outcome run(const std::vector<Ray>& rays) const;

 private:
  HostVector<Hit> bruteForce(Device& device, RayBatch& batch) const;

  TreeBuilder build_;
  TestScene scene_;
  std::deque<MeshData> meshes_;
  std::vector<std::pair<const MeshData*, Affine>> instances_;
};

size_t countHits(std::span<const Hit> hits);

}  // namespace tessera
