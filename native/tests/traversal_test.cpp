#include <doctest/doctest.h>

#include <algorithm>

#include "tests/device_trees.h"
#include "tests/traversal_check.h"

namespace tessera {
namespace {

constexpr uint32_t kRays = 3000;

MeshData soup(Random& random, uint32_t count, float reach, float size, Vec3 centre = {}) {
  MeshData mesh;
  for (uint32_t triangle = 0; triangle < count; ++triangle) {
    const Vec3 at = centre + random.inCube(reach);
    mesh.addTriangle(at + random.inCube(size), at + random.inCube(size), at + random.inCube(size));
  }
  return mesh;
}

Affine turned(Random& random, Vec3 scale, Vec3 offset) {
  const Frame frame = Frame::around(random.direction());
  const auto row = [scale](Vec3 axis, float move) {
    return Vec4{axis.x * scale.x, axis.y * scale.y, axis.z * scale.z, move};
  };
  return {row(frame.x, offset.x), row(frame.y, offset.y), row(frame.z, offset.z)};
}

/// Also makes sure that the rays both hit and miss.
void checkWithAwkwardRays(const TraversalCheck& check, Random& random) {
  std::vector<Ray> rays = check.awkwardRays(random, kRays);
  const std::vector<Ray> bundles = check.awkwardBundles(random, 40);
  rays.insert(rays.end(), bundles.begin(), bundles.end());
  const size_t hits = countHits(std::span<const Hit>(check.run(rays).hits).first(kRays));
  CHECK(hits > kRays / 10);
  CHECK(hits < kRays);
}

constexpr std::array<TreeBuilder, 4> kBuilders{buildThoroughTree, buildQuickTree, buildOnDevice, refitOnDevice};

void checkMesh(const MeshData& mesh, Random& random) {
  for (const TreeBuilder build : kBuilders) {
    INFO("builder ", std::ranges::find(kBuilders, build) - kBuilders.begin());
    TraversalCheck check(build);
    CHECK(check.add(mesh) <= kMaxTreeLevels);
    checkWithAwkwardRays(check, random);
  }
}

TEST_CASE("traversal equals brute force in soups of every count") {
  Random random(1);
  for (const uint32_t count : {2, 3, 4, 8, 9, 25, 300, 9000}) {
    CAPTURE(count);
    for (const TreeBuilder build : kBuilders) {
      TraversalCheck check(build);
      check.add(
          soup(random, count, 1, 0.3F),
          {kIdentity, scaled({1, 1, 1}, {0.1F, 0, 0}), scaled({1, 1, 1}, {0, 0.1F, 0}), scaled({1, 1, 1}, {0, 0, 0.1F}),
           scaled({1, 1, 1}, {0.03F, 0.03F, 0}), scaled({1, 1, 1}, {0, 0.03F, 0.03F})});
      checkWithAwkwardRays(check, random);
    }
  }
}

TEST_CASE("traversal equals brute force among coincident triangles, and ties go to the lowest") {
  Random random(2);
  MeshData mesh;
  for (int copy = 0; copy < 150; ++copy) mesh.addTriangle({0, 0, 0}, {1, 0, 0.5F}, {0, 1, 0.25F});
  for (const TreeBuilder build : kBuilders) {
    TraversalCheck check(build);
    check.add(mesh, {kIdentity, kIdentity, kIdentity});
    const HostVector<Hit> hits = check.run(check.awkwardRays(random, kRays)).hits;
    CHECK(countHits(hits) > kRays / 10);
    CHECK(std::all_of(hits.begin(), hits.end(),
                      [](const Hit& hit) { return hit.instance == kNone || hit.instance + hit.primitive == 0; }));
  }
}

TEST_CASE("traversal equals brute force among dense clumps that lie far apart") {
  Random random(14);
  MeshData mesh = soup(random, 9000, 1e-2F, 1e-3F);
  for (int clump = 0; clump < 20; ++clump) {
    const Vec3 centre = random.inCube(exp2f(random.between(-4, 8)));
    const MeshData more = soup(random, 1 + random.below(200), exp2f(random.between(-20, -6)), 1e-3F, centre);
    for (const auto [a, b, c] : more.triangles)
      mesh.addTriangle(more.positions[a], more.positions[b], more.positions[c]);
  }
  checkMesh(mesh, random);
}

TEST_CASE("traversal equals brute force among overlapping triangles in one plane") {
  Random random(3);
  MeshData mesh = soup(random, 200, 1, 0.5F);
  for (Vec3& position : mesh.positions) position.y = 0;
  checkMesh(mesh, random);
}

TEST_CASE("traversal equals brute force among slivers and degenerate triangles") {
  Random random(4);
  MeshData mesh;
  for (int triangle = 0; triangle < 400; ++triangle) {
    const Vec3 a = random.inCube(1);
    const Vec3 b = triangle % 50 == 0 ? a : random.inCube(1);
    const float width = triangle % 10 == 0 ? 0 : exp2f(random.between(-24, -6));
    mesh.addTriangle(a, b, mix(a, b, random.unit()) + random.inCube(width));
  }
  checkMesh(mesh, random);
}

TEST_CASE("traversal equals brute force among huge, tiny and far-off triangles") {
  Random random(5);
  checkMesh(soup(random, 500, 4e14F, 1e14F), random);
  checkMesh(soup(random, 500, 1e-12F, 3e-13F), random);
  checkMesh(soup(random, 500, 1, 0.2F, {1e5F, -3e4F, 2e5F}), random);
  MeshData stadium = soup(random, 500, 1e-3F, 2e-4F);
  stadium.addTriangle({-1e7F, 0, -1e7F}, {1e7F, 0, -1e7F}, {0, 0, 1e7F});
  checkMesh(stadium, random);
}

TEST_CASE("traversal equals brute force where large triangles are cut into several boxes") {
  Random random(13);
  MeshData mesh = soup(random, 600, 1, 0.01F);
  for (int large = 0; large < 30; ++large) {
    const Vec3 flatten{1, large % 3 == 0 ? 0.0F : 1.0F, 1};
    mesh.addTriangle(random.inCube(1) * flatten, random.inCube(1) * flatten, random.inCube(1) * flatten);
  }
  TestScene scene;
  const size_t stored = scene.changes.meshes.at(scene.addMesh(mesh))->tree.triangles.size();
  CHECK(stored > mesh.triangles.size() + 60);
  CHECK(stored <= mesh.triangles.size() * 3 / 2);
  checkMesh(mesh, random);
}

TEST_CASE("traversal equals brute force among exponentially spaced triangles") {
  Random random(6);
  MeshData mesh;
  for (int step = -400; step < 400; ++step) {
    const float at = exp2f(static_cast<float>(step) / 10);
    mesh.addTriangle({at, 0, 0}, {at, at * 0.1F, 0}, {at * 1.01F, 0, at * 0.1F});
  }
  checkMesh(mesh, random);
}

TEST_CASE("traversal equals brute force through turned, mirrored, stretched and singular instances") {
  Random random(7);
  std::vector<Affine> transforms;
  const std::array<Vec3, 9> scales{{{1, 1, 1},
                                    {-1, 1, 1},
                                    {-1, -2, -3},
                                    {30, 1, 0.03F},
                                    {1, 0, 1},
                                    {0, -1, 1},
                                    {1, 1e-9F, 1},
                                    {0, 0, 1},
                                    {0, 0, 0}}};
  for (const Vec3 scale : scales) {
    transforms.push_back(scaled(scale, random.inCube(3)));
    for (int copy = 0; copy < 4; ++copy) transforms.push_back(turned(random, scale, random.inCube(3)));
  }
  transforms.push_back({{1, 1, 0, 0}, {1, 1.0001F, 0, 0}, {0, 0, 1, 0}});
  TraversalCheck check;
  check.add(soup(random, 60, 1, 0.4F), transforms);
  check.add(square(), transforms);
  checkWithAwkwardRays(check, random);
}

TEST_CASE("traversal equals brute force in the deepest mesh under the deepest top level") {
  // Nested shells about the origin: a ray from there has work pending on every level.
  Random random(8);
  MeshData mesh;
  std::vector<Affine> transforms;
  for (int shell = 0; shell < 260; ++shell) {
    const float radius = exp2f(static_cast<float>(shell - 260) / 6);
    const Vec3 at = splat(radius);
    mesh.addTriangle(at + random.inCube(radius), at + random.inCube(radius), at + random.inCube(radius));
    const float scale = exp2f(static_cast<float>(shell - 130) / 6);
    transforms.push_back(scaled(splat(scale)));
  }
  TraversalCheck check;
  CHECK(check.add(mesh, transforms) == kMaxTreeLevels);
  std::vector<Ray> rays = check.awkwardRays(random, 200);
  for (int ray = 0; ray < 12; ++ray) {
    const Vec3 outwards = splat(1) + random.inCube(0.9F);
    rays.push_back({{0, 0, 0}, kLargestFloat, outwards, 0});
    rays.push_back({outwards * exp2f(random.between(-60, 20)), kLargestFloat, -outwards, 0});
  }
  const TraversalCheck::Outcome outcome = check.run(rays);
  CHECK(outcome.topLevels == kMaxTreeLevels);
  CHECK(countHits(outcome.hits) > 50);
}

TEST_CASE("no ray escapes a closed mesh, even through its corners and edges") {
  Random random(9);
  const MeshData ball = sphere(12);
  const Affine transform = turned(random, {1, -2, 0.5F}, {3, 1, -2});
  std::vector<Ray> rays;
  for (const Corners& corners : ball.triangles) {
    for (const float along : {0.0F, 0.5F, random.unit()}) {
      const Vec3 target = transform.point(mix(ball.positions[corners.a], ball.positions[corners.b], along));
      for (const Vec3 inside : {Vec3{}, random.inCube(0.4F)}) {
        rays.push_back({transform.point(inside), kLargestFloat, target - transform.point(inside), 0});
      }
    }
  }
  TraversalCheck check;
  check.add(ball, {transform});
  CHECK(countHits(check.run(rays).hits) == rays.size());
}

TEST_CASE("a hit's weights and distance name the point that was aimed at") {
  Random random(10);
  for (int trial = 0; trial < 1000; ++trial) {
    const Frame frame = Frame::around(random.direction());
    const Vec3 a = random.inCube(2);
    const Triangle triangle = Triangle::of(a, a + frame.x, a + frame.y * 2, 0, 0);
    const Vec2 weights = random.unitSquare() * 0.4F + Vec2{0.05F, 0.05F};
    const Vec3 direction = frame.z * (trial % 2 == 0 ? 1.0F : -1.0F) + random.inCube(0.4F);
    const auto probe =
        Triangle::Probe::of(a + frame.x * weights.x + frame.y * (2 * weights.y) - direction * 3, direction);
    ShapeHit hit{};
    const auto keep = [&](const ShapeHit& found) { hit = found; };
    intersect<Triangle>(Triangle::placeOf(&triangle, 0), probe, 2.99F, keep);
    CHECK(hit.t == 0);
    intersect<Triangle>(Triangle::placeOf(&triangle, 0), probe, 3.01F, keep);
    CHECK(length({hit.t - 3, hit.u - weights.x, hit.v - weights.y}) < 1e-5F);
  }
}

}  // namespace
}  // namespace tessera
