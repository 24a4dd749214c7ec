#include "bvh/device_build.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "kernel/build/node_encoder.h"
#include "tests/device_trees.h"
#include "tests/traversal_check.h"

namespace tessera {
namespace {

std::shared_ptr<const MeshFile> fileOf(const MeshData& mesh) {
  return std::make_shared<const MeshFile>(writeMeshFile(mesh)->path());
}

MeshData lumpyBall(uint32_t rings, float lumps = 0.1F) {
  MeshData mesh = sphere(rings);
  for (Vec3& at : mesh.positions) at = at * (1 + lumps * sinf(5 * at.x) * sinf(7 * at.y + at.z));
  return mesh;
}

/// The area of all nodes but the root, which is about how many of them a ray visits.
double nodeAreaOf(const MeshTree& tree) {
  double area = 0;
  for (const WideNode& node : std::span(tree.nodes).subspan(1)) area += NodeEncoder::gridAreaOf(node.boxes);
  return area;
}

void checkSound(const MeshTree& tree, size_t triangles) {
  std::vector<bool> held(triangles);
  size_t inLeaves = 0;
  for (const WideNode& node : tree.nodes) inLeaves += countBits(node.boxes.occupied >> kNodeSlots);
  for (const Triangle& triangle : tree.triangles) held.at(triangle.rows[0].tag % kMaxMeshShapes) = true;
  CHECK(inLeaves == tree.triangles.size());
  CHECK(std::count(held.begin(), held.end(), false) == 0);
  CHECK(tree.levels <= kMaxTreeLevels);
}

MeshTree deviceTreeOf(const MeshData& mesh, double launchMs = 8, DeviceJob::Times* times = nullptr) {
  const std::unique_ptr<Device> device = openTestedDevice();
  const std::shared_ptr<const MeshFile> file = fileOf(mesh);
  ThreadPool pool;
  DeviceBuild build(*device, pool, hostMeshOf(*file));
  MeshTree tree = readTree(*device, build.finish(launchMs));
  if (times != nullptr) *times = build.times();
  checkSound(tree, mesh.triangles.size());
  return tree;
}

TEST_CASE("the device builds the same tree however its work is cut into launches") {
  MeshData mesh = lumpyBall(testedDevice() == DeviceChoice::kCuda ? 800 : 40);
  for (size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) mesh.materialSlots.push_back(triangle % 40);
  DeviceJob::Times wholeTimes;
  DeviceJob::Times cutTimes;
  const MeshTree whole = deviceTreeOf(mesh, 60000, &wholeTimes);
  const MeshTree cut = deviceTreeOf(mesh, 0, &cutTimes);
  CHECK(cutTimes.launches > wholeTimes.launches);
  CHECK(whole.nodes.size() == cut.nodes.size());
  CHECK(std::ranges::equal(std::as_bytes(std::span(whole.triangles)), std::as_bytes(std::span(cut.triangles))));
  CHECK(std::all_of(whole.triangles.begin(), whole.triangles.end(), [](const Triangle& triangle) {
    const ShapeHit hit{0, 0, 0, triangle.rows[0].tag};
    return hit.slotModulo32() == hit.primitive() % 40 % 32;
  }));
}

TEST_CASE("the device's tree of a scan is nearly as good as the thorough one, on a huge floor too") {
  MeshData mesh = lumpyBall(70);
  SUBCASE("alone") {}
  SUBCASE("on a floor") { mesh.addTriangle({-1e3F, -1, -1e3F}, {1e3F, -1, -1e3F}, {0, -1, 1e3F}); }
  ThreadPool pool;
  BuildJob job(pool);
  CHECK(nodeAreaOf(deviceTreeOf(mesh)) < 1.2 * nodeAreaOf(buildMeshTree(*fileOf(mesh), kIdentity, job)));
}

TEST_CASE("the device's tree keeps to its levels however its triangles are spaced") {
  const int count = testedDevice() == DeviceChoice::kCuda ? 1'000'000 : 30000;
  MeshData mesh;
  const auto addEach = [&](auto cornersOf) {
    for (int index = 0; index < count; ++index) {
      const TriangleCorners corners = cornersOf(static_cast<float>(index) / static_cast<float>(count));
      mesh.addTriangle(corners.a, corners.b, corners.c);
    }
  };
  SUBCASE("coincident") {
    addEach([](float /*share*/) { return TriangleCorners{{0, 0, 0}, {1, 0, 0.5F}, {0, 1, 0}}; });
  }
  SUBCASE("all at the origin") {
    addEach([](float /*share*/) { return TriangleCorners{}; });
  }
  SUBCASE("ever closer together") {
    addEach([](float share) {
      const Vec3 at = splat(exp2f(49 - 200 * share));
      return TriangleCorners{at, at, at};
    });
  }
  SUBCASE("each inside the last") {
    addEach([](float share) {
      const float reach = exp2f(49 - 100 * share);
      return TriangleCorners{{-reach, -reach, reach}, {reach, -reach, -reach}, {0, reach, 0}};
    });
  }
  const MeshTree tree = deviceTreeOf(mesh);
  CHECK(tree.nodes.size() < tree.triangles.size());
}

TEST_CASE("traversal equals brute force in a tree that the device had to rebalance") {
  Random random(21);
  MeshData mesh;
  for (int shell = 0; shell < 2000; ++shell) {
    const float radius = exp2f(static_cast<float>(shell - 1000) / 25);
    const Vec3 at = splat(radius);
    mesh.addTriangle(at + random.inCube(radius), at + random.inCube(radius), at + random.inCube(radius));
  }
  TraversalCheck check(buildOnDevice);
  CHECK(check.add(mesh) == kMaxTreeLevels);
  CHECK(countHits(check.run(check.awkwardRays(random, 1000)).hits) > 100);
}

TEST_CASE("refitting keeps the pieces of large triangles small") {
  Random random(23);
  MeshData mesh = lumpyBall(20);
  for (int large = 0; large < 30; ++large) mesh.addTriangle(random.inCube(2), random.inCube(2), random.inCube(2));
  const MeshTree old = deviceTreeOf(mesh);
  REQUIRE(old.triangles.size() > mesh.triangles.size() + 100);
  for (Vec3& position : mesh.positions) position = position + Vec3{3, -2, 1};
  const std::unique_ptr<Device> device = openTestedDevice();
  ThreadPool pool;
  const auto file = fileOf(mesh);
  const DeviceRefit::Original original{std::as_bytes(std::span(old.nodes)), std::as_bytes(std::span(old.triangles))};
  CHECK(DeviceRefit(*device, pool, hostMeshOf(*file), original).finish(8).growth == doctest::Approx(1).epsilon(0.05));
}

TEST_CASE("shadows through glass have the same bits in the device's tree as in the host's") {
  Random random(24);
  MeshData shards;
  for (int shard = 0; shard < 16; ++shard) {
    const auto corner = [&](float x, float y) { return Vec3{x, y, 2} + random.inCube(0.8F); };
    if (shard % 2 == 0) shards.addTriangle(corner(-9, -5), corner(9, -5), corner(0, 9));
    const Vec3 at = Vec3{0, 0, 2} + random.inCube(1);
    shards.addTriangle(at, at + random.inCube(0.1F), at + random.inCube(0.1F));
  }
  const auto imageWith = [&](TreeBuilder build) {
    TestScene scene;
    MaterialRecord tinted = glass(1.3F);
    tinted.material.baseColor = {0.9F, 0.8F, 0.7F};
    scene.addInstance(scene.addMesh(shards, build), {scene.addMaterial(tinted)});
    scene.add(square(), lambert(splat(0.8F)));
    scene.setSky(splat(1));
    return render(scene, withShortcuts(frontView(16)), 32).rgba;
  };
  CHECK((imageWith(buildOnDevice) == imageWith(buildQuickTree)));
}

/// A tracer that shows a ball, and whose device builds even small trees.
struct BuildingTracer {
  TestScene scene;
  std::string meshId = scene.addMesh(lumpyBall(40));
  View view = frontView(16);
  std::unique_ptr<TestTracer> tracer;
  PreparedMesh prepared;

  BuildingTracer() {
    scene.addInstance(meshId, {scene.addMaterial(lambert(splat(0.5F)))}, scaled(splat(0.8F)));
    scene.setSky(splat(1));
    tracer = std::make_unique<TestTracer>(scene, view);
    tracer->builds().setThresholds({100, 100});
  }

  void start(const MeshData& mesh) {
    prepared = {fileOf(mesh), {}};
    tracer->builds().start({prepared.file}, tracer->scene().contents());
  }
  bool takeTurn() const { return tracer->builds().takeTurn(0, 8, tracer->residency().usableBytes()); }
  uint64_t launchesOf(KernelId kernel) const { return tracer->device().times().of(kernel).launches; }
  size_t usedBytes() const { return tracer->device().ledger().usedBytes(); }

  /// Returns whether the device made a tree.
  bool finishBuild() {
    for (uint32_t turn = 0; takeTurn(); ++turn) tracer->launch(0, turn / 8);
    prepared.onDevice = tracer->builds().treeOf(*prepared.file);
    return !prepared.onDevice.expired();
  }

  void setBudget(size_t bytes) const {
    Limits limits = tracer->limits();
    limits.budgetBytes = bytes;
    tracer->setLimits(limits);
    CHECK(usedBytes() <= bytes);
  }

  /// Shows the prepared mesh, which must look as it does with the host's tree.
  void checkShows(const MeshData& mesh) {
    SceneChanges changes;
    changes.meshes[meshId] = &prepared;
    tracer->update(changes);
    tracer->builds().clear();
    TestScene wanted;
    wanted.add(mesh, lambert(splat(0.5F)), scaled(splat(0.8F)));
    wanted.setSky(splat(1));
    CHECK((finish(*tracer, view, 4).rgba == render(wanted, view, 4).rgba));
  }
};

TEST_CASE_FIXTURE(BuildingTracer, "a tree that is built between launches gives the same image, on the host too") {
  const MeshData mesh = lumpyBall(150, 0.2F);
  start(mesh);
  REQUIRE(finishBuild());
  CHECK(tracer->builds().shapesDone() == mesh.triangles.size());
  CHECK(launchesOf(KernelId::kRefitKernel) == 0);
  SUBCASE("with room") {}
  SUBCASE("with the budget lowered before the update") {
    setBudget(tracer->residency().leastBytes() + (size_t{1} << 20));
    CHECK_FALSE(prepared.onDevice.lock()->asOriginal());
  }
  SUBCASE("after an update that failed") {
    SceneChanges changes;
    changes.meshes[meshId] = &prepared;
    changes.instances["stray"] = {"no such mesh", {}, kIdentity};
    CHECK_THROWS(tracer->update(changes));
    CHECK(tracer->scene().shapeCount() < mesh.triangles.size());
  }
  checkShows(mesh);
}

TEST_CASE_FIXTURE(BuildingTracer, "a mesh with moved vertices gets a refitted tree, unless that is poor") {
  MeshData mesh = lumpyBall(40, 0.11F);
  bool scrambled = false;
  SUBCASE("moved a little") {}
  SUBCASE("scrambled") {
    Random random(22);
    for (Vec3& position : mesh.positions) position = position + random.inCube(0.3F);
    scrambled = true;
  }
  start(mesh);
  REQUIRE(finishBuild());
  CHECK(launchesOf(KernelId::kRefitKernel) > 0);
  CHECK((launchesOf(KernelId::kWidenKernel) > 0) == scrambled);
  checkShows(mesh);
}

TEST_CASE_FIXTURE(BuildingTracer, "a build that has no room is left to the host, and holds no memory") {
  const size_t bytesBefore = tracer->device().ledger().usedBytes(MemoryUse::kAccelerationStructure);
  start(lumpyBall(150));
  SUBCASE("in the budget") { setBudget(usedBytes() + (size_t{8} << 20)); }
  SUBCASE("beside other programs") { tracer->device().faults().limitMemory(usedBytes() + (size_t{8} << 20)); }
  SUBCASE("since the budget fell") {
    const size_t budgetBytes = usedBytes() + (size_t{8} << 20);
    while (usedBytes() <= budgetBytes) REQUIRE(takeTurn());
    setBudget(budgetBytes);
  }
  CHECK_FALSE(finishBuild());
  CHECK(tracer->device().ledger().usedBytes(MemoryUse::kAccelerationStructure) == bytesBefore);
  CHECK(tracer->device().ledger().usedBytes(Place::kHost) == 0);
}

}  // namespace
}  // namespace tessera
