// The planner's choice between the two layouts of triangles.
#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

/// A scene whose triangles outweigh all else, with a cutout and glass, and a pool that has no room to give up.
struct HeavyMesh {
  HeavyMesh() {
    fillStillLife(scene, AlphaMode::kBlend);
    const MeshData ball = sphere(onGpu ? 400 : 60);
    triangles = ball.triangles.size();

    scene.add(ball, glass(1.5F), scaled(splat(0.3F)));
    // This one has a tree of its own, which stays plain.
    scene.add(sphere(4), lambert(splat(0.5F)), scaled({0.2F, 0.2F, 0}, {0.5F, 0.5F, 0}));
    const TestTracer roomy(scene, view, tuning);
    tightBytes = roomy.device().ledger().usedBytes() + 3 * roomy.device().info().pageBytes - 30 * triangles;
  }

  const bool onGpu = testedDevice() == DeviceChoice::kCuda;
  const View view = frontView(24);
  const Tuning tuning{.mostPaths = 64, .stepsPerClockCheck = 1};
  TestScene scene;
  size_t triangles = 0, tightBytes = 0;
};

bool isCompact(const Tracer& tracer) { return tracer.scene().view().top.compact; }

TEST_CASE_FIXTURE(HeavyMesh, "a scene that fits only in the compact layout gets it, with the same image") {
  TestTracer tracer(scene, view, tuning, tightBytes);
  const Ledger& ledger = tracer.device().ledger();
  CHECK(isCompact(tracer));
  CHECK(ledger.usedBytes(Place::kHost) == 0);
  CHECK(ledger.peakBytes() <= tightBytes);
  // The mesh's own indices and positions take 18 more.
  CHECK(ledger.usedBytes(MemoryUse::kAccelerationStructure) <= 30 * triangles);
  const std::vector<float> image = finish(tracer, view, 2).rgba;

  tracer.setLimits({.budgetBytes = tracer.device().info().defaultBudgetBytes});
  CHECK_FALSE(isCompact(tracer));
  tracer.setView(view);
  CHECK((finish(tracer, view, 2).rgba == image));
  CHECK((render(scene, view, 2).rgba == image));
}

TEST_CASE_FIXTURE(HeavyMesh, "the layout waits for parked rays, while the budget holds and no sample is lost") {
  TestTracer tracer(scene, view, tuning);
  REQUIRE_FALSE(tracer.launch(0, 1).settled);
  tracer.setLimits({.budgetBytes = tightBytes});
  CHECK_FALSE(isCompact(tracer));
  CHECK(tracer.device().ledger().usedBytes() <= tightBytes);
  CHECK((finish(tracer, view, 2).rgba == render(scene, view, 2).rgba));
  CHECK(isCompact(tracer));
  CHECK(tracer.device().ledger().usedBytes(Place::kHost) == 0);
}

TEST_CASE_FIXTURE(HeavyMesh, "triangles that must be read from the host lie there in the plain layout") {
  TestTracer tracer(scene, view, tuning, tightBytes);
  tracer.setLimits({.budgetBytes = tracer.residency().leastBytes() + 24 * triangles});
  CHECK_FALSE(isCompact(tracer));
  CHECK((finish(tracer, view, 1).rgba == render(scene, view, 1).rgba));
}

}  // namespace
}  // namespace tessera
