// Subsurface scattering, volumes and fog, in scenes with known answers.
#include "kernel/volumes/black_body.h"
#include "tests/chi_square.h"
#include "tests/color_check.h"
#include "tests/test_effects.h"

namespace tessera {
namespace {

View longPathView(uint32_t side = 12) {
  View view = frontView(side);
  view.camera.orthographicHeight = 1.2;
  view.integrator.bounces = 1024;
  return view;
}

void addVolume(TestScene& scene, const TestVolume& volume, const MaterialRecord& material) {
  scene.addInstance(scene.addGeometry(volume.maker()), {scene.addMaterial(material)}, volume.transform());
}

TEST_CASE("the phase function's directions follow its density") {
  for (const float anisotropy : {-0.5F, 0.0F, 0.85F}) {
    const Phase phase{anisotropy};
    const auto draw = [&](Random& random) { return phase.sample(random.unitSquare()); };
    CHECK(deviationsFrom(draw, [&](Vec3 wi) { return phase.density(wi.z); }) < kMostDeviations);
    CHECK(deviationsFrom(draw, [&](Vec3 wi) { return Phase{anisotropy + 0.05F}.density(wi.z); }) > kMostDeviations);
  }
}

TEST_CASE("a white object that scatters under its surface vanishes in a white furnace") {
  MaterialRecord glossy = scattering(splat(1), splat(0.2F));
  glossy.material.specular = 1;
  glossy.material.roughness = 0.3F;
  glossy.effects.subsurface = 0.6F;
  MaterialRecord cloudyGlass = glass(1.4F);
  cloudyGlass.effects = scattering(splat(1), splat(0.3F), 0.4F).effects;
  for (const MaterialRecord& material :
       {scattering(splat(1), splat(3)), scattering(splat(1), {0.5F, 0.1F, 0.03F}, 0.8F),
        scattering(splat(1), splat(1e-3F), -0.3F), glossy, cloudyGlass}) {
    TestScene scene;
    scene.setSky(splat(1));
    scene.add(sphere(10), material);
    // A walk sees nothing but its own object.
    scene.add(sphere(4), lambert({}), scaled(splat(0.5F)));
    CAPTURE(material.effects.subsurfaceRadius.x);
    checkColor(render(scene, longPathView(), 128).mean(), splat(1), 0.025F);
  }
}

TEST_CASE("a thick piece has its subsurface colour, whatever the anisotropy, and a walk is one bounce") {
  const Vec3 color{0.9F, 0.5F, 0.15F};
  for (const float anisotropy : {0.0F, 0.7F}) {
    TestScene scene;
    scene.setSky(splat(1));
    scene.add(sphere(10), scattering(color, {0.004F, 0.002F, 0.001F}, anisotropy));
    View view = longPathView();
    view.integrator.bounces = 1;
    checkColor(render(scene, view, 128).mean(), color, 0.03F);
  }
}

TEST_CASE("light comes through a thin piece, and most in the channel with the longest radius") {
  TestScene scene;
  scene.add(sphere(10), scattering(splat(0.8F), {0.2F, 0.04F, 0.005F}), scaled({1, 1, 0.05F}));
  scene.changes.lights = {{{.kind = Light::Kind::kDirectional, .direction = {0, 0, 1}}}};
  const Vec3 glow = render(scene, longPathView(), 64).mean();
  CHECK((glow.x > 0.15F && glow.y < 0.7F * glow.x && glow.z < 0.1F * glow.y));
}

TEST_CASE("a walk comes out white through any of its object's materials") {
  MeshData ball = sphere(10);
  for (const Corners& corners : ball.triangles)
    ball.materialSlots.push_back(ball.positions[corners.a].z < -0.1F ? 1 : 0);
  TestScene scene;
  scene.setSky(splat(1));
  scene.addInstance(scene.addMesh(ball),
                    {scene.addMaterial(scattering(splat(1), splat(3))), scene.addMaterial(lambert({}))});
  checkColor(render(scene, longPathView(), 64).mean(), splat(1), 0.025F);
}

TEST_CASE("milky glass hides a transparent backdrop") {
  MaterialRecord milk = glass(1.3F);
  milk.effects = scattering(splat(1), splat(0.05F)).effects;
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(sphere(10), milk);
  View view = longPathView(4);
  view.integrator.backdrop = Backdrop::kTransparent;
  CHECK(render(scene, view, 64).alphaAt(2, 2) > 0.99F);
}

TEST_CASE("a slab's transmittance follows Beer's law, for the camera and for shadows") {
  // Its mean along z is a half.
  const auto ramp = [](Vec3 p) { return greater(4 * p.z - 2, 0.0F); };
  for (const float depth : {0.3F, 1.0F, 3.0F}) {
    for (const bool even : {true, false}) {
      MaterialRecord soot = lambert({});
      soot.effects.density = depth;
      const TestVolume slab{4, [&](Vec3 p) { return even ? 1 : 2 * ramp(p); }};
      const float wanted = expf(-depth);
      TestScene scene;
      addVolume(scene, slab, soot);
      scene.setSky(splat(1));
      CHECK(render(scene, longPathView(), 256).mean().x == doctest::Approx(wanted).epsilon(0.006));

      scene.setSky({});
      scene.add(square(3, -1.5F), lambert(splat(1)));
      scene.changes.lights = {{{.kind = Light::Kind::kDirectional, .color = splat(kPi), .direction = {0, 0, -1}}}};
      View under = longPathView();
      under.camera = {.position = {0, 0, -1.2}, .target = {0, 0, -2}, .orthographicHeight = 1.2};
      CHECK(render(scene, under, 256).mean().x == doctest::Approx(wanted).epsilon(0.006));
    }
  }
}

TEST_CASE("fog follows Beer's law too, and dims light on its way in and out") {
  TestScene scene;
  scene.setSky(splat(1));
  View view = longPathView();
  view.camera = {.position = {0, 4, 3}, .orthographicHeight = 1};
  view.integrator.fog = {.density = 0.6F, .bottom = 0.5F, .top = 2.5F, .albedo = {}};
  CHECK(render(scene, view, 64).mean().x == doctest::Approx(expf(-0.6F * 2.5F)).epsilon(0.003));

  scene.setSky({});
  scene.add(square(9), lambert(splat(1)), {{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}});
  scene.changes.lights = {{{.kind = Light::Kind::kDirectional, .color = splat(kPi), .direction = {0, -1, 0}}}};
  CHECK(render(scene, view, 64).mean().x == doctest::Approx(expf(-0.6F * 4.5F)).epsilon(0.002));
}

TEST_CASE("a white volume and white fog vanish in a white furnace") {
  TestScene scene;
  scene.setSky(splat(1));
  MaterialRecord cloud = lambert(splat(1));
  cloud.effects.anisotropy = 0.6F;
  addVolume(scene, {3, [](Vec3 p) { return 20 * p.x * p.y; }}, cloud);
  View view = longPathView();
  checkColor(render(scene, view, 128).mean(), splat(1), 0.015F);
  view.integrator.fog = {.density = 0.5F, .bottom = -2, .top = 2, .anisotropy = -0.3F};
  checkColor(render(scene, view, 128).mean(), splat(1), 0.015F);
}

TEST_CASE("fog over a mirroring ground makes no light") {
  TestScene scene;
  scene.setSky(splat(1));
  View view = longPathView();
  view.camera = {.position = {0, 1, 3}, .orthographicHeight = 0.5};
  view.integrator.ground = {true, 0, 1, 0.1F};
  view.integrator.fog = {.density = 0.3F, .bottom = 0, .top = 2};
  checkColor(render(scene, view, 128).mean(), splat(1), 0.02F);
}

TEST_CASE("a solid absorbs all along a path, also on the way to fog or to a glowing speck") {
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(sphere(16), glass(1, splat(1)));
  View view = longPathView();
  view.camera.orthographicHeight = 0.05;
  SUBCASE("fog") {
    view.camera.position = {0, 0, 0.01};
    view.integrator.fog = {.density = 5, .bottom = -1, .top = 1};
    CHECK(render(scene, view, 32).mean().x < expf(-0.95F));
  }
  SUBCASE("faint fire") {
    MaterialRecord fire = lambert({});
    fire.effects.glow = 1e-4F;
    addVolume(scene, {1, [](Vec3 /*place*/) { return 0.0F; }, [](Vec3 /*place*/) { return 1.0F; }}, fire);
    CHECK(render(scene, view, 32).mean().x == doctest::Approx(expf(-2)).epsilon(0.005));
  }
}

TEST_CASE("a sun in a thin volume gives the light of single scattering") {
  TestScene scene;
  MaterialRecord haze = lambert({1, 0.5F, 0.25F});
  haze.effects.anisotropy = 0.4F;
  addVolume(scene, {2, [](Vec3 /*place*/) { return 0.5F; }}, haze);
  scene.changes.lights = {{{.kind = Light::Kind::kDirectional, .color = splat(100), .direction = {0, 0, 1}}}};
  View view = longPathView();
  view.integrator.bounces = 1;
  // Wherever it scatters, it has crossed the whole depth.
  const Vec3 wanted = haze.material.baseColor * (100 * 0.5F * expf(-0.5F) * Phase{0.4F}.density(1));
  checkColor(render(scene, view, 512).mean(), wanted, 0.015F * length(wanted));
}

TEST_CASE("fire glows with the fourth power of its heat and a black body's colour, and hides nothing") {
  checkColor(blackBodyColor(6500), splat(1), 0.08F);
  const Vec3 ember = blackBodyColor(2000);
  checkColor(ember / ember.x, {1, 0.26F, 0.01F}, 0.03F);

  TestScene scene;
  scene.setSky(splat(0.25F));
  MaterialRecord fire = lambert({});
  fire.effects.glow = 16;
  fire.effects.temperature = 4000;
  addVolume(scene, {2, [](Vec3 /*place*/) { return 0.0F; }, [](Vec3 /*place*/) { return 0.5F; }}, fire);
  checkColor(render(scene, longPathView(), 256).mean(), ember + splat(0.25F), 0.03F);
}

TEST_CASE("a volume that passes the budget lies partly on the host, and gives the same bits") {
  const bool onGpu = testedDevice() == DeviceChoice::kCuda;
  TestScene scene;
  scene.setSky(splat(1));
  addVolume(scene, {onGpu ? 28U : 18U, [](Vec3 p) { return 9 * p.x * (1.2F - p.z); }}, lambert(splat(0.8F)));
  const View view = frontView(24);
  TestTracer tracer(scene, view, {.mostPaths = 256});
  const Image wanted = finish(tracer, view, 4);
  const Ledger& ledger = tracer.device().ledger();
  const size_t allBytes = ledger.usedBytes(MemoryUse::kTextures);
  const size_t budgetBytes = ledger.usedBytes() - allBytes / 4;
  tracer.setLimits({.budgetBytes = budgetBytes});
  tracer.setView(view);
  CHECK((finish(tracer, view, 4).rgba == wanted.rgba));
  CHECK(ledger.peakBytes() <= budgetBytes);
  CHECK(ledger.usedBytes(MemoryUse::kTextures, Place::kHost) >= allBytes / 5);
  CHECK(ledger.usedBytes(MemoryUse::kTextures) >= allBytes / 5);
}

}  // namespace
}  // namespace tessera
