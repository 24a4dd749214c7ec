// Scenes whose images are known in closed form.
#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

TEST_CASE("white objects vanish in a white furnace, wherever and however large they are") {
  for (const Vec2 place : {Vec2{1, 0}, Vec2{1e-6F, 0}, Vec2{1e8F, 0}, Vec2{1, 1000}}) {
    for (const float metallic : {0.0F, 1.0F}) {
      CAPTURE(place.x);
      CAPTURE(place.y);
      MaterialRecord white;
      white.material.metallic = metallic;
      white.material.roughness = 0.6F;
      TestScene scene;
      scene.setSky(splat(1));
      scene.add(sphere(8), white, scaled(splat(place.x), {place.y, 0, 0}));
      View view = frontView(16);
      view.camera = {.position = {place.y, 0, 3 * place.x}, .target = {place.y, 0, 0}, .orthographicHeight = place.x};
      // One bounce is enough for a convex object, unless it shadows itself.
      view.integrator.bounces = 1;
      checkColor(render(scene, view, 256).mean(), splat(1), 0.01F);
    }
  }
}

TEST_CASE("inside a glowing ball, each bounce adds a power of the albedo") {
  MaterialRecord glow = lambert({0.5F, 0.25F, 0});
  glow.material.emission = splat(1);
  glow.material.doubleSided = true;
  TestScene scene;
  scene.add(sphere(6), glow, scaled(splat(10)));
  View view = frontView(16);
  for (const uint32_t bounces : {0, 1, 2, 100}) {
    view.integrator.bounces = bounces;
    const auto series = [&](float albedo) {
      return (1 - powf(albedo, static_cast<float>(bounces + 1))) / (1 - albedo);
    };
    checkColor(render(scene, view, 256).mean(), {series(0.5F), series(0.25F), 1}, 0.01F);
  }
}

TEST_CASE("lamps and a sky together light a floor as their form factors say") {
  TestScene scene;
  scene.add(square(100), lambert(splat(0.5F)));
  // Mirrored in z, so that its front faces down.
  scene.add(square(), lamp({4, 0, 0}), scaled({0.5F, 0.5F, -1}, {0, 0, 1}));
  scene.add(square(), lamp({0, 0.3F, 0}), scaled({4, 4, -1}, {0, 0, 2}));
  const Vec3 fromLamps{2 * formFactor(0.5F), 0.15F * (formFactor(2) - formFactor(0.5F)), 0};
  checkColor(render(scene, speckView(), 1024).mean(), fromLamps, 0.003F);
  scene.setSky({0, 0, 2});
  checkColor(render(scene, speckView(), 1024).mean(), fromLamps + Vec3{0, 0, 1 - formFactor(2)}, 0.005F);
}

TEST_CASE("only a double-sided lamp shines from its back") {
  for (const bool doubleSided : {false, true}) {
    MaterialRecord light = lamp(splat(1));
    light.material.doubleSided = doubleSided;
    TestScene scene;
    scene.add(square(100), lambert(splat(1)));
    scene.add(square(1, 1), light);
    checkColor(render(scene, speckView(), 256).mean(), splat(doubleSided ? formFactor(1) : 0), 0.005F);
  }
}

TEST_CASE("a lamp's texture shapes its light") {
  TestScene scene;
  MaterialRecord light = lamp(splat(1));
  light.textures[kEmissiveMap] = scene.addTexture(2, 1, 1, {0xFF0000FF, 0xFF00FFFF});
  light.material.maps[kEmissiveMap].nearest = true;
  scene.add(square(100), lambert(splat(1)));
  scene.add(square(), light, scaled({1, 1, -1}, {0, 0, 1}));
  checkColor(render(scene, speckView(), 512).mean(), Vec3{1, 0.5F, 0} * formFactor(1), 0.005F);
}

TEST_CASE("a see-through lamp shines only as far as it is there") {
  for (const AlphaMode mode : {AlphaMode::kMask, AlphaMode::kBlend}) {
    MaterialRecord light = lamp(splat(1));
    light.material.alphaMode = mode;
    light.material.opacity = 0.25F;
    TestScene scene;
    scene.add(square(100), lambert(splat(1)));
    scene.add(square(), light, scaled({1, 1, -1}, {0, 0, 1}));
    checkColor(render(scene, speckView(), 512).mean(), splat(mode == AlphaMode::kMask ? 0 : 0.25F * formFactor(1)),
               0.005F);
  }
}

TEST_CASE("a turned instance far from the origin does not shadow itself") {
  const Affine turn{{0.8F, 0, 0.6F, 0}, {0, 1, 0, 0}, {-0.6F, 0, 0.8F, 0}};
  MeshData tilted = square(2);
  for (Vec3& position : tilted.positions) position = turn.point(position);
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(tilted, lambert(splat(0.5F)), {{0.8F, 0, -0.6F, 1000}, {0, 1, 0, 0}, {0.6F, 0, 0.8F, 0}});
  View view = frontView(16);
  view.camera.position[0] = view.camera.target[0] = 1000;
  checkColor(render(scene, view, 64).mean(), splat(0.5F), 0.005F);
}

TEST_CASE("smoothing shadow edges lets no light into a closed room") {
  MeshData lump = sphere(2);
  lump.normals = lump.positions;
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(lump, lambert(splat(1)));
  scene.add(sphere(2), lambert(splat(1)), scaled(splat(1.3F)));
  View view = frontView(8);
  view.camera = {.position = {0.4, 0.4, 0.4}, .orthographicHeight = 0.2};
  view.integrator.smoothShadowEdges = true;
  CHECK(largest(render(scene, view, 64).mean()) == 0);
}

TEST_CASE("a small sun is found at once, where the map puts it") {
  constexpr uint32_t kWidth = 256;
  constexpr uint32_t kHeight = 128;
  std::vector<Vec4> texels(size_t{kWidth} * kHeight);
  texels[size_t{kHeight} / 2 * kWidth + kWidth * 3 / 4] = {1e4F, 1e4F, 1e4F, 1};
  TestScene scene;
  scene.setSky(kWidth, kHeight, texels);
  scene.add(square(), lambert(splat(1)));
  const float solidAngle = 2 * kPi * kPi / (kWidth * kHeight);
  checkColor(render(scene, frontView(16), 16).mean(), splat(1e4F * solidAngle / kPi), 0.03F);
}

TEST_CASE("a coarse ball with smooth normals shows no facets at the edge of its shadow") {
  std::vector<Vec4> texels(size_t{256} * 128);
  texels[size_t{64} * 256 + 140] = {5000, 5000, 5000, 1};
  const auto ballOf = [&](uint32_t rings, bool smoothShadowEdges) {
    MeshData ball = sphere(rings);
    ball.normals = ball.positions;
    TestScene scene;
    scene.setSky(256, 128, texels);
    scene.add(ball, lambert(splat(1)), scaled(splat(2)));
    View view = frontView(24);
    view.integrator.smoothShadowEdges = smoothShadowEdges;
    return render(scene, view, 16);
  };
  const Image round = ballOf(200, false);
  const auto worstError = [&](const Image& image) {
    float worst = 0;
    for (size_t value = 0; value < image.rgba.size(); ++value)
      worst = greater(worst, fabsf(image.rgba[value] - round.rgba[value]));
    return worst;
  };
  CHECK(worstError(ballOf(9, false)) > 0.08F);
  CHECK(worstError(ballOf(9, true)) < 0.025F);
}

TEST_CASE("very dim and very bright light keep their precision") {
  for (const float radiance : {1e-12F, 1e15F}) {
    TestScene scene;
    scene.setSky(Vec3{1, 0.3F, 1e-5F} * radiance);
    const Vec3 seen = render(scene, frontView(4), 8).mean() / radiance;
    checkColor(seen * Vec3{1, 1, 1e5F}, {1, 0.3F, 1}, 1e-4F);
  }
}

TEST_CASE("a half-clear sheet lets half through, for the camera and for shadows") {
  MaterialRecord sheet = lambert(splat(0));
  sheet.material.alphaMode = AlphaMode::kBlend;
  sheet.material.opacity = 0.5F;
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(square(1000, 1), sheet);
  checkColor(render(scene, frontView(16), 256).mean(), splat(0.5F), 0.01F);
  scene.add(square(100), lambert(splat(1)));
  checkColor(render(scene, speckView(), 1024).mean(), splat(0.5F), 0.01F);
}

TEST_CASE("an instance scaled flat is still lit and seen") {
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(sphere(8), lambert({0.5F, 0.25F, 1}), scaled({2, 2, 0}));
  scene.add(sphere(8), lamp(splat(1e20F)), scaled({0, 0, 0}, {0, 0, 1}));
  View view = frontView(16);
  // The ball's two halves now coincide, and neither may shadow the other.
  view.integrator.bounces = 1;
  checkColor(render(scene, view, 256).mean(), {0.5F, 0.25F, 1}, 0.01F);
}

}  // namespace
}  // namespace tessera
