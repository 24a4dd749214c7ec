#include <doctest/doctest.h>

#include <algorithm>

#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

template <typename T>
bool sameBytes(const UnfilledVector<T>& a, const UnfilledVector<T>& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

bool sameTrees(const MeshTree& a, const MeshTree& b) {
  return sameBytes(a.nodes, b.nodes) && sameBytes(a.triangles, b.triangles);
}

MeshTree buildOn(uint32_t threads, TreeBuilder build, const MeshFile& file, const Affine& transform = kIdentity) {
  ThreadPool pool(threads);
  BuildJob job(pool);
  MeshTree tree = build({file.view(), file.triangleCount(), transform}, job);
  CHECK(job.primitivesDone == tree.triangles.size());
  return tree;
}

void checkHoldsEachTriangle(const MeshTree& tree, const MeshData& mesh) {
  std::vector<bool> held(mesh.triangles.size());
  for (const Triangle& triangle : tree.triangles) held.at(triangle.rows[0].tag % kMaxMeshShapes) = true;
  CHECK(std::count(held.begin(), held.end(), false) == 0);
  CHECK(tree.levels <= kMaxTreeLevels);
}

TEST_CASE("a mesh with more triangles than a tree can name is refused") {
  CHECK(MeshTriangles({}, kMaxMeshShapes).count() == kMaxMeshShapes);
  CHECK_THROWS_WITH(MeshTriangles({}, kMaxMeshShapes + 1), "A mesh may have up to 134 million triangles");
}

TEST_CASE("the quick tree holds each triangle, and is the same on any number of threads") {
  Random random(15);
  MeshData mesh = sphere(280);
  REQUIRE(mesh.triangles.size() > 1U << 18);
  for (int large = 0; large < 100; ++large) mesh.addTriangle(random.inCube(3), random.inCube(3), random.inCube(3));
  const MeshFile file(writeMeshFile(mesh)->path());
  const MeshTree alone = buildOn(1, buildQuickTree, file);
  CHECK(sameTrees(alone, buildOn(5, buildQuickTree, file)));
  CHECK(alone.triangles.size() > mesh.triangles.size());
  checkHoldsEachTriangle(alone, mesh);
}

TEST_CASE("the quick tree keeps to its levels however its triangles are spaced") {
  MeshData mesh;
  SUBCASE("one alone") { mesh.addTriangle({0, 0, 0}, {1, 0, 0}, {0, 1, 0}); }
  SUBCASE("all at one point") {
    for (int copy = 0; copy < 20000; ++copy) mesh.addTriangle(splat(1), splat(1), splat(1));
  }
  SUBCASE("ever closer together") {
    for (int step = 0; step < 20000; ++step) {
      const Vec3 at = splat(exp2f(49 - static_cast<float>(step) / 100));
      mesh.addTriangle(at, at, at);
    }
  }
  const MeshTree tree = buildOn(2, buildQuickTree, MeshFile(writeMeshFile(mesh)->path()));
  CHECK(tree.triangles.size() == mesh.triangles.size());
  checkHoldsEachTriangle(tree, mesh);
}

TEST_CASE("the quick tree of a moved mesh is that of its moved positions") {
  const Affine transform{{0.3F, 1, 0, 5}, {0, 0, 0, -1}, {-2, 0.7F, 0.1F, 0}};
  MeshData mesh = sphere(12);
  const MeshTree moved = buildOn(1, buildQuickTree, MeshFile(writeMeshFile(mesh)->path()), transform);
  for (Vec3& position : mesh.positions) position = transform.point(position);
  CHECK(sameTrees(moved, buildOn(1, buildQuickTree, MeshFile(writeMeshFile(mesh)->path()))));
}

TEST_CASE("only a large mesh gets the quick tree") {
  MeshData mesh = sphere(12);
  TreeBuilder wanted = buildThoroughTree;
  SUBCASE("small") {}
  SUBCASE("large") {
    mesh = sphere(510);
    REQUIRE(mesh.triangles.size() >= kQuickTreeShapes);
    wanted = buildQuickTree;
  }
  ThreadPool pool;
  BuildJob job(pool);
  const auto file = std::make_shared<MeshFile>(writeMeshFile(mesh)->path());
  CHECK(sameTrees(prepareMeshes({file}, job)[0].tree, buildOn(2, wanted, *file)));
}

TEST_CASE("a cancelled build of the quick tree stops") {
  const MeshFile file(writeMeshFile(sphere(12))->path());
  ThreadPool pool;
  BuildJob job(pool);
  job.cancelled = true;
  CHECK_THROWS_AS(buildQuickTree({file.view(), file.triangleCount()}, job), BuildCancelled);
  CHECK(job.primitivesDone == 0);
}

}  // namespace
}  // namespace tessera
