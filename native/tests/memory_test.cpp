#include <algorithm>

#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

constexpr size_t kMegabyte = size_t{1} << 20;

/// What a tracer takes before it has a pool to speak of: on a GPU, mostly the context.
size_t leastBytes() {
  Tracer tracer(openTestedDevice(), {64, 64});
  tracer.setView(frontView(1));
  tracer.launch(50, 1);
  return tracer.device().ledger().usedBytes();
}

TEST_CASE("the ledger refuses what passes the budget, and buffers refund their bytes") {
  const std::unique_ptr<Device> device = openDevice(DeviceChoice::kCpu, 1000);
  {
    DeviceBuffer<uint32_t> first(*device, MemoryUse::kFilm, 200);
    CHECK_THROWS_AS(DeviceBuffer<uint32_t>(*device, MemoryUse::kPaths, 51), OutOfBudget);
    first = {*device, MemoryUse::kPaths, 50};
    CHECK(device->ledger().usedBytes(MemoryUse::kFilm) == 0);
    CHECK(device->ledger().usedBytes(MemoryUse::kPaths) == 200);
  }
  CHECK(device->ledger().usedBytes() == 0);
  CHECK(device->ledger().peakBytes() == 1000);
}

TEST_CASE("instances share their mesh, and removing things frees them") {
  TestScene scene;
  const std::string ball = scene.addMesh(sphere(64));
  const std::string material = scene.addMaterial({});
  scene.addInstance(ball, {material});
  Tracer tracer(openTestedDevice());
  const Ledger& ledger = tracer.device().ledger();
  const size_t empty = ledger.usedBytes();
  tracer.update(scene.changes);
  const size_t one = ledger.usedBytes() - empty;

  SceneChanges more;
  for (int copy = 0; copy < 100; ++copy) more.instances[std::to_string(copy)] = {ball, {material}, scaled(splat(2))};
  tracer.update(more);
  CHECK(ledger.usedBytes() - empty < one + one / 20);

  SceneChanges removal;
  removal.removedMeshes = {ball};
  CHECK_THROWS_WITH(tracer.update(removal), ("The scene has no mesh '" + ball + "'").c_str());
  removal.removedMaterials = {material};
  more.instances.merge(scene.changes.instances);
  for (const auto& [id, instance] : more.instances) removal.removedInstances.push_back(id);
  tracer.update(removal);
  CHECK(ledger.usedBytes() == empty);
}

TEST_CASE("under a tight budget the pool gives way, and what still does not fit leaves the scene as it was") {
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(sphere(32), lambert(splat(0.5F)));
  const Image wanted = render(scene, frontView(32), 4);

  const size_t budget = leastBytes() + kMegabyte / 2;
  Tracer tracer(openTestedDevice(budget));
  tracer.setView(frontView(32));
  tracer.launch(50, 1);
  tracer.update(scene.changes);
  CHECK((finish(tracer, frontView(32), 4).rgba == wanted.rgba));

  TestScene large;
  large.add(sphere(256), lamp(splat(1)));
  CHECK_THROWS_AS(tracer.update(large.changes), OutOfBudget);
  CHECK(tracer.samples() == 4);
  CHECK_THROWS_AS(tracer.setView(frontView(1024)), OutOfBudget);
  CHECK((finish(tracer, frontView(32), 4).rgba == wanted.rgba));
  CHECK(tracer.device().ledger().peakBytes() <= budget);
}

TEST_CASE("a refused edit keeps the samples, though paths are in flight") {
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(sphere(8), lambert(splat(0.5F)));
  Tracer tracer(openTestedDevice(leastBytes() + kMegabyte));
  tracer.update(scene.changes);
  tracer.setView(frontView(32));
  finish(tracer, frontView(32), 2);
  REQUIRE_FALSE(tracer.launch(0, 4).settled);
  TestScene large;
  large.add(sphere(256), {});
  CHECK_THROWS_AS(tracer.update(large.changes), OutOfBudget);
  CHECK(tracer.samples() >= 2);
  CHECK((finish(tracer, frontView(32), 4).rgba == render(scene, frontView(32), 4).rgba));
}

TEST_CASE("every view that is accepted can be launched, and its film gives way to a later mesh") {
  Tracer tracer(openTestedDevice(leastBytes() + kMegabyte));
  View view = frontView(128);
  for (view.height = 260; view.height > 0; --view.height) {
    try {
      tracer.setView(view);
      break;
    } catch (const OutOfBudget&) {
      continue;
    }
  }
  CHECK(view.height < 260);
  CHECK_NOTHROW(tracer.launch(50, 1));
  tracer.setView(frontView(8));
  TestScene scene;
  scene.add(sphere(32), {});
  CHECK_NOTHROW(tracer.update(scene.changes));
}

TEST_CASE("an edit does not build a flattened instance's tree again") {
  TestScene scene;
  scene.add(sphere(32), {}, scaled({1, 0, 1}));
  Tracer tracer(openTestedDevice());
  tracer.update(scene.changes);
  const void* tree = tracer.scene().view().top.onlyLink.meshTree;
  tracer.update({});
  CHECK(tracer.scene().view().top.onlyLink.meshTree == tree);
}

TEST_CASE("more meshes can be open than a process may have mappings") {
  const std::unique_ptr<TemporaryFile> file = writeMeshFile(square());
  std::deque<MeshFile> meshes;
  for (int mesh = 0; mesh < 70000; ++mesh) meshes.emplace_back(file->path());
  CHECK(meshes.back().triangleCount() == 2);
}

TEST_CASE("a mesh reads the same after its pages are dropped, though its file is gone") {
  for (const uint32_t rings : {12, 100}) {
    const MeshData mesh = sphere(rings);
    const MeshFile file(writeMeshFile(mesh)->path());
    file.dropPages();
    CHECK(std::ranges::equal(file.body().first(std::span(mesh.positions).size_bytes()),
                             std::as_bytes(std::span(mesh.positions))));
  }
}

TEST_CASE("a damaged cache file is refused with its cause") {
  const auto faultOf = [](const std::string& path) {
    try {
      const MeshFile file(path);
    } catch (const std::exception& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  MeshData mesh = square();
  const std::unique_ptr<TemporaryFile> file = writeMeshFile(mesh);
  CHECK(faultOf(file->path()).empty());
  CHECK_THROWS(TextureFile(file->path(), TextureFile::Format::kBytes));
  for (const size_t size : {130, 10, 0}) {
    std::filesystem::resize_file(file->path(), size);
    CHECK(faultOf(file->path()).ends_with("it is cut short"));
  }
  CHECK(faultOf(file->path() + ".gone").starts_with("Cannot open"));
  mesh.triangles[1].c = 4;
  CHECK(faultOf(writeMeshFile(mesh)->path()).ends_with("an index is out of range"));
  mesh.positions[0].y = NAN;
  CHECK(faultOf(writeMeshFile(mesh)->path()).ends_with("a position is out of range"));
}

}  // namespace
}  // namespace tessera
