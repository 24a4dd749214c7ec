#include <algorithm>

#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

TEST_CASE("the sizes of pool and tile, the launch budget and parking do not change the image by a bit") {
  for (const AlphaMode leaves : {AlphaMode::kOpaque, AlphaMode::kBlend}) {
    TestScene scene;
    fillStillLife(scene, leaves);
    const Image wanted = render(scene, oddView(), 5);
    CHECK(luminance(wanted.mean()) > 0.1F);
    for (const auto& [tuning, budgetMs] :
         {std::pair{Tuning{64, 64}, 50.0}, {{192, 5}, 0.0}, {{0, 16}, 0.05}, {{0, 64, 7}, 50.0}}) {
      TestTracer tracer(scene, oddView(), tuning);
      CHECK((finish(tracer, oddView(), 5, budgetMs).rgba == wanted.rgba));
      CHECK((budgetMs > 0 || tracer.launches().parkedRays > 100));
    }
  }
}

TEST_CASE("a render that is stopped and continued equals one that is not, and another seed differs") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kBlend);
  View view = oddView();
  TestTracer tracer(scene, view);
  CHECK((finish(tracer, view, 3).rgba == render(scene, view, 3).rgba));
  const Image continued = finish(tracer, view, 8);
  CHECK((continued.rgba == render(scene, view, 8).rgba));
  const uint64_t launches = tracer.launches().count;
  CHECK(tracer.launch(50, 2).done);
  CHECK(tracer.samples() == 8);
  CHECK(tracer.launches().count == launches);
  view.integrator.seed = 1;
  CHECK((continued.rgba != render(scene, view, 8).rgba));
}

TEST_CASE("a new view or an edit drops the paths in flight, parked ones too") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kBlend);
  const Image wanted = render(scene, oddView(), 2);
  Tracer tracer(openTestedDevice(), {256, 5});
  tracer.update(scene.changes);
  for (int launches = 2; launches < 40; launches += 9) {
    tracer.setView(launches % 2 == 0 ? frontView(20) : oddView());
    for (int launch = 0; launch < launches; ++launch) tracer.launch(0, 100);
    if (launches % 2 == 0) {
      tracer.setView(oddView());
    } else {
      tracer.update({});
    }
    CHECK((finish(tracer, oddView(), 2, 0).rgba == wanted.rgba));
  }
}

TEST_CASE("the device under test agrees with the CPU within noise") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kBlend);
  View view = oddView();
  Tracer cpu(openDevice(DeviceChoice::kCpu));
  cpu.update(scene.changes);
  cpu.setView(view);
  const Vec3 wanted = finish(cpu, view, 1024).mean();
  view.integrator.seed = 1;
  checkColor(render(scene, view, 1024).mean(), wanted, 0.01F * length(wanted));
}

TEST_CASE("a lower sample limit stops new work at once") {
  Tracer tracer(openTestedDevice(), {64, 64});
  tracer.setView(frontView(64));
  const Progress first = tracer.launch(0, 100);
  Progress last = first;
  while (!last.done) last = tracer.launch(0, 0);
  CHECK(last.settled);
  CHECK(last.samples == 0);
  CHECK(last.samplesStarted == first.samplesStarted);
}

TEST_CASE("an edge is anti-aliased by its coverage") {
  TestScene scene;
  scene.add(square(), lamp(splat(1)), scaled({1, 2, 1}, {1.125F, 0, 0}));
  View view = frontView(4);
  view.integrator.backdrop = Backdrop::kTransparent;
  const Image box = render(scene, view, 256);
  checkColor({box.at(1, 1).x, box.at(2, 1).x, box.alphaAt(2, 1)}, {0, 0.75F, 0.75F}, 0.005F);
  view.filter = PixelFilter::kTent;
  checkColor(render(scene, view, 256).at(2, 1), splat(1 - 0.75F * 0.75F / 2), 0.01F);
}

TEST_CASE("the display is exposed, tone-mapped sRGB") {
  TestScene scene;
  scene.setSky({0.27F, 0.128F, 0.07F});
  TestTracer tracer(scene, frontView(1));
  finish(tracer, frontView(1), 1);
  std::array<uint8_t, 4> pixel{};
  const auto shown = [&](float stops) {
    tracer.readDisplay({stops}, pixel);
    return Vec3{static_cast<float>(pixel[0]), static_cast<float>(pixel[1]), static_cast<float>(pixel[2])};
  };
  // Less the floor of 0.04, these are 0.5, 0.216 and 0.1.
  checkColor(shown(1), {187.5F, 128, 89}, 1.5F);
  checkColor(shown(20), splat(255), 1.8F);
  checkColor(shown(-30), splat(0), 0);
  CHECK(pixel[3] == 255);
  CHECK_THROWS(tracer.readDisplay({0}, std::span(pixel).first(3)));
}

TEST_CASE("a view that cannot be rendered is refused, and the old one stays") {
  Tracer tracer(openTestedDevice());
  CHECK_THROWS_WITH(tracer.launch(8, 1), "No view has been set");
  tracer.setView(frontView(2));
  View view = frontView(kMaxImageSide + 1);
  CHECK_THROWS_WITH(tracer.setView(view), "An image's sides go from 1 to 16,384 pixels");
  view = frontView(2);
  view.camera.target = view.camera.position;
  CHECK_THROWS_WITH(tracer.setView(view), "The camera looks at its own position");
  CHECK(finish(tracer, frontView(2), 1).alphaAt(1, 1) == 1);
}

TEST_CASE("a launch ends with the pool still full, and its tile follows the last one") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kOpaque);
  TestTracer tracer(scene, oddView(), {.mostPaths = 64, .mostTileItems = 50});
  CHECK_FALSE(tracer.launch(0, 3).settled);
  finish(tracer, oddView(), 3);
  uint64_t items = 0;
  for (const LaunchRecord& launch : tracer.launchLog().recent) {
    CHECK(launch.firstItem == items);
    CHECK(launch.endItem <= items + 50);
    items = launch.endItem;
  }
  CHECK(items == 3 * tracer.pixelCount());
}

TEST_CASE("enough rounds are queued to reach the deadline, and few that would be idle") {
  RoundCounter counter;
  const auto rounds = [&](double allowedMs, uint64_t items) { return counter.roundsFor(allowedMs, items, 1000, 9); };
  counter.timed(10, 10);
  CHECK(rounds(8, 1'000'000) > 8);
  CHECK(rounds(8, 1'000'000) < 13);
  CHECK(rounds(8, 0) == 9);
  counter.timed(0, 8);
  CHECK(rounds(8, 1'000'000) <= 3);
  counter.timed(1000, 1);
  CHECK(rounds(8, 1'000'000) < 100);
  CHECK(rounds(60000, 1'000'000'000) == RoundCounter::kMostRounds);
  counter.counted(100, 100);
  CHECK(rounds(50, 10'000) < 25);
  CHECK(rounds(0, 10'000) >= 1);
}

TEST_CASE("a launch is expected to last only after one that did, and with plenty of work left") {
  RoundCounter counter;
  CHECK(counter.expectedMs(8, 1'000'000) == 0);
  counter.ended(true, 1000);
  CHECK(counter.expectedMs(8, 1'000'000) == 8);
  CHECK(counter.expectedMs(8, 1500) == 0);
  CHECK(counter.expectedMs(60000, 1'000'000) == 0);
  counter.forgetTimes();
  CHECK(counter.expectedMs(8, 1'000'000) == 0);
  counter.ended(false, 1000);
  CHECK(counter.expectedMs(8, 1'000'000) == 0);
}

TEST_CASE("shading meets the deadline too, and goes on from where it stopped") {
  TestScene scene;
  scene.setSky(splat(1));
  TestTracer tracer(scene, frontView(testedDevice() == DeviceChoice::kCuda ? 1024 : 64),
                    {.mostPaths = 1U << 20, .stepsPerClockCheck = 1U << 30});
  CHECK_FALSE(tracer.launch(0, 1).settled);
  CHECK(tracer.wavefront().state().shadeCursor.value > 0);
  CHECK(tracer.wavefront().state().shadeCursor.value < tracer.pixelCount());
  const Image image = finish(tracer, frontView(testedDevice() == DeviceChoice::kCuda ? 1024 : 64), 1, 0);
  CHECK(std::ranges::all_of(image.rgba, [](float value) { return value == 1; }));
}

TEST_CASE("camera and shadow rays are parked among layers of holes, and still get through") {
  TestScene scene;
  scene.setSky(splat(1));
  MeshData layers;
  for (int layer = 0; layer < 3000; ++layer) {
    const float z = 0.0001F * static_cast<float>(layer);
    layers.addTriangle({-90, -90, z}, {90, -90, z}, {0, 90, z});
  }
  MaterialRecord hole = lambert(splat(0));
  hole.material.alphaMode = AlphaMode::kMask;
  hole.material.opacity = 0;
  scene.add(layers, hole);
  scene.add(square(2, -0.1F), lambert(splat(0.5F)));
  TestTracer tracer(scene, frontView(4));
  const Image image = finish(tracer, frontView(4), 8, 0);
  CHECK((image.rgba == render(scene, frontView(4), 8).rgba));
  checkColor(image.mean(), splat(0.5F), 0.1F);
  // Each ray's 3,000 tests take over 100 steps, with a look at the clock every 64.
  CHECK(tracer.launches().parkedRays > tracer.wavefront().paths() / 2 + tracer.wavefront().shadowRays() / 2);
}

TEST_CASE("a film's sums and state let another tracer go on to the same image") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kBlend);
  TestTracer first(scene, oddView(), {.mostPaths = 64, .mostTileItems = 100});
  REQUIRE_FALSE(first.launch(0, 5).settled);
  CHECK_THROWS_WITH(first.filmState(), "Paths are still in flight");
  while (first.launch(50, 5).samplesStarted < 2) {
  }
  finish(first, oddView(), 0);
  REQUIRE(first.filmState().startedItems % first.pixelCount() != 0);
  std::vector<uint8_t> sums(first.pixelCount() * sizeof(FilmPixel));
  first.readSums(0, sums);
  CHECK_THROWS(first.readSums(1, sums));

  TestTracer second(scene, oddView());
  CHECK_THROWS(second.restoreFilm({0, 0}));
  second.restoreFilm(first.filmState());
  second.writeSums(0, sums);
  CHECK(second.samples() == 2);
  CHECK((finish(second, oddView(), 5).rgba == render(scene, oddView(), 5).rgba));
}

TEST_CASE("an injected fault strikes at the end of the next launch, and stays") {
  for (const Fault fault : {Fault::kTimeout, Fault::kIllegalAddress, Fault::kLaunchFailure, Fault::kEccError}) {
    Tracer tracer(openTestedDevice());
    tracer.device().faults().failNextLaunch(fault);
    tracer.setView(frontView(4));
    try {
      tracer.launch(50, 1);
      FAIL("The launch worked");
    } catch (const DeviceFault& error) {
      CHECK(error.timeout == (fault == Fault::kTimeout));
    }
    CHECK_THROWS_AS(tracer.launch(50, 1), DeviceFault);
    CHECK_THROWS_AS(tracer.update({}), DeviceFault);
    CHECK_THROWS_AS(tracer.setView(frontView(4)), DeviceFault);
  }
}

}  // namespace
}  // namespace tessera
