#include <algorithm>
#include <filesystem>

#include "device/page_count.h"
#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

TEST_CASE("the ledger refuses what passes the budget, and buffers refund their bytes") {
  const std::unique_ptr<Device> device = openDevice(DeviceChoice::kCpu, 1000);
  {
    DeviceBuffer<uint32_t> first(*device, MemoryUse::kFilm, 200);
    CHECK_THROWS_AS(DeviceBuffer<uint32_t>(*device, MemoryUse::kPaths, 51), OutOfDeviceMemory);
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
  const auto sceneBytes = [&ledger = tracer.device().ledger()] {
    return ledger.usedBytes() - ledger.usedBytes(MemoryUse::kPaths) - ledger.usedBytes(MemoryUse::kContext);
  };
  const size_t empty = sceneBytes();
  tracer.update(scene.changes);
  const size_t one = sceneBytes() - empty;

  SceneChanges more;
  for (int copy = 0; copy < 100; ++copy) more.instances[std::to_string(copy)] = {ball, {material}, scaled(splat(2))};
  tracer.update(more);
  CHECK(sceneBytes() - empty < one + one / 20);

  SceneChanges removal;
  removal.removedMeshes = {ball};
  CHECK_THROWS_WITH(tracer.update(removal), ("The scene has no mesh '" + ball + "'").c_str());
  removal.removedMaterials = {material};
  more.instances.merge(scene.changes.instances);
  for (const auto& [id, instance] : more.instances) removal.removedInstances.push_back(id);
  tracer.update(removal);
  CHECK(sceneBytes() == empty);
}

TEST_CASE("a page is held for as long as any block lies in it") {
  PageCount pages(1000);
  pages.add(5000, 100);
  pages.add(5100, 1000);
  CHECK(pages.unusedBytes() == 900);
  pages.remove(5100, 1000);
  CHECK(pages.unusedBytes() == 900);
  pages.remove(5000, 100);
  CHECK(pages.unusedBytes() == 0);
}

TEST_CASE("meshes whose trees cannot fit in main memory are refused before any is built") {
  ThreadPool pool(1);
  BuildJob job(pool);
  const auto file = std::make_shared<MeshFile>(writeMeshFile(sphere(100))->path());
  CHECK_THROWS_WITH_AS(prepareMeshes({file}, job, 1U << 20),
                       "Too large for main memory: 3 MB is needed for the meshes' trees alone, and 1.0 MB is available",
                       OutOfMemory);
  CHECK(job.primitivesDone == 0);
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
