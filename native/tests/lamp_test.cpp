// Lamps, the backdrop and the ground, in scenes whose images are known.
#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

using LightKind = Light::Kind;

Vec3 floorUnder(const std::vector<Light>& lights, float scale = 1) {
  TestScene scene;
  scene.add(square(100 * scale), lambert(splat(1)));
  scene.changes.lights = lights;
  View view = speckView();
  view.camera = {.position = {0, 0, 0.01 * scale}, .orthographicHeight = 1e-3 * scale};
  return render(scene, view, 256).mean();
}

TEST_CASE("a point light gives intensity x cos / d^2, whatever its radius and the scene's scale") {
  for (const float scale : {1e-5F, 1.0F, 1e6F}) {
    for (const float radius : {0.0F, 1e-3F, 1.5F}) {
      const Light light{
          .color = Vec3{50, 25, 0} * squared(scale), .position = Vec3{3, 0, 4} * scale, .radius = radius * scale};
      checkColor(floorUnder({light}, scale), Vec3{2, 1, 0} * (0.8F / kPi), 0.003F);
    }
  }
}

TEST_CASE("a sky of one colour takes no light samples from a sun, so an open floor under both has no noise") {
  TestScene scene;
  scene.add(square(100), lambert(splat(1)));
  scene.setSky(splat(1));
  scene.changes.lights = std::vector{Light{.kind = LightKind::kDirectional, .color = splat(kPi)}};
  const Image image = render(scene, frontView(4), 1);
  for (uint32_t x = 0; x < 4; ++x) checkColor(image.at(x, x), splat(2), 0.003F);
}

TEST_CASE("a spot falls off as the square of glTF's ramp") {
  const auto floorAt = [](float angle) {
    return floorUnder({{.kind = LightKind::kSpot,
                        .color = splat(kPi),
                        .position = {0, 0, 1},
                        .direction = {sinf(angle), 0, -cosf(angle)},
                        .innerAngle = 0.2F,
                        .outerAngle = 0.6F}});
  };
  checkColor(floorAt(0.1F), splat(1), 0.002F);
  checkColor(floorAt(0.4F), splat(squared((cosf(0.4F) - cosf(0.6F)) / (cosf(0.2F) - cosf(0.6F)))), 0.002F);
  checkColor(floorAt(0.7F), splat(0), 0);
}

TEST_CASE("directional lights give intensity x cos, also those past the ones that rays can meet") {
  const Light sun{.kind = LightKind::kDirectional, .color = splat(kPi / 20), .direction = {3, 0, -4}, .radius = 0.5F};
  checkColor(floorUnder(std::vector(20, sun)), splat(0.8F), 0.005F);
}

TEST_CASE("rectangles and discs light a floor as their form factors say, from their fronts alone") {
  Light light{.kind = LightKind::kRectangle, .position = {0, 0, 1}, .width = 4, .height = 4};
  checkColor(floorUnder({light}), splat(formFactor(2)), 0.005F);
  light.kind = LightKind::kDisc;
  checkColor(floorUnder({light}), splat(0.8F), 0.005F);
  light.direction = {0, 0, 1};
  checkColor(floorUnder({light}), splat(0), 0);
}

TEST_CASE("a mirror shows a lamp that the camera looks through") {
  MaterialRecord mirror;
  mirror.material.roughness = 0;
  TestScene scene;
  scene.add(square(), mirror);
  scene.changes.lights = {{{.kind = LightKind::kRectangle, .color = {3, 2, 1}, .position = {0.5F, 0, 2}}}};
  const Image image = render(scene, frontView(8), 64);
  checkColor(image.at(5, 3), {3, 2, 1}, 0.02F);
  checkColor(image.at(1, 3), {0, 0, 0}, 0.001F);
}

TEST_CASE("a blurred backdrop spreads a sun and keeps its light, and leaves the lighting alone") {
  std::vector<Vec4> texels(size_t{256} * 128);
  texels[size_t{64} * 256 + 64] = {1e4F, 1e4F, 1e4F, 1};
  TestScene scene;
  scene.setSky(256, 128, texels);
  View view = frontView(64);
  view.camera = {.fovDegrees = 50};
  const Image sharp = render(scene, view, 64);
  view.integrator.backdrop = Backdrop::kBlurred;
  const Image blurred = render(scene, view, 4);
  checkColor(blurred.mean(), sharp.mean(), 0.1F * length(sharp.mean()));
  CHECK(blurred.at(32, 32).x < 0.05F * sharp.at(32, 32).x);
  CHECK(blurred.at(40, 32).x > 1);
}

/// A black roof of 2 x 2, one metre over the ground, seen from just over the ground.
struct Roofed {
  TestScene scene;
  View view = frontView(8);

  explicit Roofed(const MaterialRecord& roof = lambert(splat(0))) {
    scene.add(square(), roof, {{1, 0, 0, 0}, {0, 0, -1, 1}, {0, 1, 0, 0}});
    scene.setSky({1, 2, 3});
    view.integrator.ground = {.present = true};
    view.integrator.glassShadows = true;
    lookAt(0);
  }

  void lookAt(double x) { view.camera = {.position = {x, 0.01, 0}, .target = {x, 0, 0}, .orthographicHeight = 1e-3}; }
};

TEST_CASE("a point light's glint in a mirror is wide enough to be found") {
  const auto glintIn = [](float roughness, uint32_t samples) {
    TestScene scene;
    MaterialRecord mirror;
    mirror.material.baseColor = splat(1);
    mirror.material.metallic = 1;
    mirror.material.roughness = roughness;
    scene.add(square(), mirror);
    scene.changes.lights = {{{.color = splat(1), .position = {0.1F, 0.2F, 4}}}};
    return render(scene, withShortcuts(frontView(32)), samples).mean();
  };
  const Vec3 wanted = glintIn(0.1F, 64);
  CHECK(wanted.x > 0.1F);
  checkColor(glintIn(0, 4), wanted, 0.05F * length(wanted));
}

TEST_CASE("the ground dims the backdrop by the light that is blocked, and has that as its alpha") {
  Roofed roofed;
  checkColor(render(roofed.scene, roofed.view, 256).mean(), Vec3{1, 2, 3} * (1 - formFactor(1)), 0.01F);
  roofed.view.integrator.backdrop = Backdrop::kTransparent;
  const Image matte = render(roofed.scene, roofed.view, 1024);
  CHECK(largest(matte.mean()) == 0);
  CHECK(fabsf(matte.alphaAt(3, 3) - formFactor(1)) < 0.01F);
  roofed.lookAt(1000);
  CHECK(render(roofed.scene, roofed.view, 16).alphaAt(3, 3) == 0);
}

TEST_CASE("the ground's shadow weighs a sun and a lamp against the sky") {
  Roofed roofed;
  roofed.scene.setSky(splat(1));
  roofed.scene.changes.lights = {{{.kind = LightKind::kDirectional, .color = splat(2 * kPi), .direction = {0, -1, 0}},
                                  {.color = splat(kPi * 125 / 3), .position = {4, 3, 0}}}};
  // The sky, the sun and the lamp give 1, 2 and 1, and the lamp shines in under the roof.
  checkColor(render(roofed.scene, roofed.view, 256).mean(), splat((2 - formFactor(1)) / 4), 0.01F);
}

TEST_CASE("the ground reflects the scene, and the transparent image over the backdrop equals the opaque one") {
  Roofed roofed(lamp({8, 0, 0}));
  roofed.view.integrator.ground.reflection = 0.25F;
  const Vec3 opaque = render(roofed.scene, roofed.view, 1024).at(3, 3);
  roofed.view.integrator.backdrop = Backdrop::kTransparent;
  const Image matte = render(roofed.scene, roofed.view, 1024);
  checkColor(matte.at(3, 3), {2, 0, 0}, 0.01F);
  checkColor(matte.at(3, 3) + Vec3{1, 2, 3} * (1 - matte.alphaAt(3, 3)), opaque, 1e-4F);
}

}  // namespace
}  // namespace tessera
