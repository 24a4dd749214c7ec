#include <doctest/doctest.h>

#include "bench/bench_rays.h"
#include "bench/traversal_bench.h"
#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

MeshData ballInLitter(Random& random, int litter) {
  MeshData mesh = sphere(16);
  for (int triangle = 0; triangle < litter; ++triangle) {
    const Vec3 at = random.inCube(1.5F);
    mesh.addTriangle(at, at + random.inCube(0.6F), at + random.inCube(0.6F));
  }
  return mesh;
}

void checkContendersAgree(BenchScene scene) {
  const std::unique_ptr<Device> device = openTestedDevice();
  TraversalBench bench(*device, scene);
  HostVector<Hit> hits;
  const HostVector<Ray> primary = primaryRays(frontView(48), 1);
  std::vector<KernelResult> results = bench.measureClosest(primary, true, hits);
  const HostVector<Ray> diffuse = diffuseRays(scene, primary, hits);
  for (const KernelResult& result : bench.measureClosest(diffuse, false, hits)) results.push_back(result);
  const HostVector<Ray> shadows = shadowRays(scene, diffuse, hits, {0, 3, 0}, 1);
  for (const KernelResult& result : bench.measureShadow(shadows)) results.push_back(result);
  CHECK(shadows.size() > 100);
  CHECK(results.size() >= 15);
  // Embree rounds in its own way.
  for (const KernelResult& result : results)
    CHECK_MESSAGE(result.differences <= (result.kernel == "embree" ? 3 : 0), result.kernel);
  const size_t few = bench.fewEnough(primary).size();
  CHECK((few > 0 && few <= primary.size()));
}

TEST_CASE("the baselines find what the product finds") {
  Random random(12);
  checkContendersAgree(ballInLitter(random, 3000));
}

TEST_CASE("the baselines find what the product finds among instances") {
  Random random(13);
  const std::vector<MeshData> meshes{ballInLitter(random, 300), square(1)};
  std::vector<PlacedMesh> instances;
  while (instances.size() < 400)
    instances.push_back({random.below(2), scaled(splat(0.2F) + random.inCube(0.1F), random.inCube(1.5F))});
  checkContendersAgree({meshes, instances});
}

}  // namespace
}  // namespace tessera
