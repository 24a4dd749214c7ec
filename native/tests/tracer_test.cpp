#include "tests/color_check.h"
#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

/// Has a little of everything, so that every kernel runs.
void fillStillLife(TestScene& scene, AlphaMode leaves) {
  Random random(30);
  scene.setSky(4, 2, {{1, 1, 1, 1}, {0, 0, 2, 1}, {9, 7, 5, 1}, {0, 0, 0, 1}, {}, {}, {1, 0, 0, 1}, {}});
  scene.add(square(3, -1), lambert(splat(0.7F)));
  scene.add(square(0.2F, 0.9F), lamp({5, 4, 3}));
  MaterialRecord material;
  material.material.metallic = material.material.roughness = material.material.opacity = 0.5F;
  material.material.alphaMode = leaves;
  material.textures[kBaseColorMap] = scene.addTexture(2, 1, 2, {0xFF2080FF, 0xFFFFFFFF, 0xFF90C0FF});
  const std::string ball = scene.addMesh(sphere(6));
  const std::string glaze = scene.addMaterial(material);
  for (int copy = 0; copy < 20; ++copy) scene.addInstance(ball, {glaze}, scaled(splat(0.25F), random.inCube(0.8F)));
}

View oddView() {
  View view = frontView(13);
  view.height = 10;
  view.camera = {.position = {0.5, 1, 3}};
  return view;
}

TEST_CASE("the pool's size, the launch budget and parking do not change the image by a bit") {
  for (const AlphaMode leaves : {AlphaMode::kOpaque, AlphaMode::kBlend}) {
    TestScene scene;
    fillStillLife(scene, leaves);
    const Image wanted = render(scene, oddView(), 5);
    CHECK(luminance(wanted.mean()) > 0.1F);
    for (const auto& [tuning, budgetMs] :
         {std::pair{WavefrontTuning{64, 64}, 50.0}, {{192, 5}, 0.0}, {{0, 16}, 0.05}}) {
      Tracer tracer(openTestedDevice(), tuning);
      tracer.update(scene.changes);
      tracer.setView(oddView());
      CHECK((finish(tracer, oddView(), 5, budgetMs).rgba == wanted.rgba));
      CHECK((budgetMs > 0 || tracer.launches().parkedRays > 100));
    }
  }
}

TEST_CASE("a render that is stopped and continued equals one that is not, and another seed differs") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kBlend);
  View view = oddView();
  Tracer tracer(openTestedDevice());
  tracer.update(scene.changes);
  tracer.setView(view);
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
  view.integrator.transparentBackground = true;
  const Image box = render(scene, view, 256);
  checkColor({box.at(1, 1).x, box.at(2, 1).x, box.alphaAt(2, 1)}, {0, 0.75F, 0.75F}, 0.005F);
  view.boxFilter = false;
  checkColor(render(scene, view, 256).at(2, 1), splat(1 - 0.75F * 0.75F / 2), 0.01F);
}

TEST_CASE("the display is exposed, tone-mapped sRGB") {
  TestScene scene;
  scene.setSky({0.27F, 0.128F, 0.07F});
  Tracer tracer(openTestedDevice());
  tracer.update(scene.changes);
  tracer.setView(frontView(1));
  finish(tracer, frontView(1), 1);
  std::array<uint8_t, 4> pixel{};
  const auto shown = [&](float stops) {
    tracer.readDisplay(stops, pixel);
    return Vec3{static_cast<float>(pixel[0]), static_cast<float>(pixel[1]), static_cast<float>(pixel[2])};
  };
  // Less the floor of 0.04, these are 0.5, 0.216 and 0.1.
  checkColor(shown(1), {187.5F, 128, 89}, 1.5F);
  checkColor(shown(20), splat(255), 1.8F);
  checkColor(shown(-30), splat(0), 0);
  CHECK(pixel[3] == 255);
  CHECK_THROWS(tracer.readDisplay(0, std::span(pixel).first(3)));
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

TEST_CASE("tiles settle at the size that fits the budget, and follow a change of speed") {
  TileSizer sizer(100);
  CHECK(sizer.itemsFor(8) == 100);
  const auto settle = [&](double msPerItem, int tiles) {
    double ms = 0;
    for (int tile = 0; tile < tiles; ++tile) {
      const uint64_t items = sizer.itemsFor(8);
      ms = 0.5 + static_cast<double>(items) * msPerItem;
      sizer.measured(items, items, ms, 8);
      CHECK(sizer.itemsFor(8) <= 4 * items);
    }
    return ms;
  };
  CHECK(settle(1e-5, 12) == doctest::Approx(8 * TileSizer::kAim).epsilon(0.01));
  CHECK(settle(1e-3, 2) < 8);
  const uint64_t items = sizer.itemsFor(8);
  sizer.measured(1, items, 0.5, 8);
  CHECK(sizer.itemsFor(8) == items);
  CHECK(sizer.itemsFor(50) > 6 * items);
  CHECK_FALSE(TileSizer::overrun(8.1, 8));
  CHECK(TileSizer::overrun(16, 8));
}

}  // namespace
}  // namespace tessera
