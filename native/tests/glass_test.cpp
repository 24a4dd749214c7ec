// Glass and the other layers, in scenes whose images are known.
#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

/// Between two heights, and so wide that its rim does not count.
MeshData slab(float bottom, float top) {
  MeshData mesh = square(1000, top);
  for (const Vec3 corner : square(1000, bottom).positions) mesh.positions.push_back(corner);
  mesh.triangles.insert(mesh.triangles.end(), {{4, 6, 5}, {4, 7, 6}});
  mesh.uv0.clear();
  return mesh;
}

Vec3 skyThrough(TestScene& scene) {
  scene.add(square(100, -1), lamp(splat(1)));
  View view = frontView(8);
  view.integrator.bounces = 32;
  return render(scene, view, 512).mean();
}

TEST_CASE("a slab passes what Fresnel and Beer say, and a thin wall is tinted once") {
  TestScene solid;
  solid.add(slab(0, 2), glass(1.5F, {0, 0.25F, 1}));
  const auto passed = [](float depth) { return 0.96F * 0.96F * expf(-depth) / (1 - squared(0.04F * expf(-depth))); };
  checkColor(skyThrough(solid), perChannel({0, 0.5F, 2}, passed), 0.004F);

  MaterialRecord wall = glass(1.5F, splat(9));
  wall.material.layers.solid = false;
  wall.material.baseColor = {1, 0.5F, 0};
  TestScene thin;
  thin.add(square(10), wall);
  checkColor(skyThrough(thin), {0.96F, 0.48F, 0}, 0.004F);
}

TEST_CASE("a solid within a solid reflects by the ratio of their indices, and absorbs in its place") {
  const auto throughInterfaces = [](std::initializer_list<float> ratios) {
    float odds = 0;
    for (const float ratio : ratios) odds += headOnReflectance(ratio) / (1 - headOnReflectance(ratio));
    return 1 / (1 + odds);
  };
  TestScene nested;
  nested.add(slab(0, 3), glass(1.33F));
  nested.add(slab(1, 2), glass(2));
  checkColor(skyThrough(nested), splat(throughInterfaces({1.33F, 2 / 1.33F, 2 / 1.33F, 1.33F})), 0.005F);

  TestScene overlapping;
  overlapping.add(slab(1, 3), glass(1.33F));
  overlapping.add(slab(0, 1.1F), glass(2));
  CHECK(skyThrough(overlapping).x == doctest::Approx(throughInterfaces({1.33F, 2 / 1.33F, 2})).epsilon(0.005));

  TestScene coloured;
  coloured.add(slab(0, 3), glass(1, {0.5F, 0, 0}));
  coloured.add(slab(1, 2), glass(1, {0, 0.5F, 0}));
  checkColor(skyThrough(coloured), {expf(-1), expf(-0.5F), 1}, 0.002F);
}

TEST_CASE("a camera inside a solid sees its absorption") {
  TestScene scene;
  scene.add(slab(3, 9), glass(1, {0, 0.5F, 1}));
  checkColor(skyThrough(scene), {1, expf(-1), expf(-2)}, 0.002F);
}

TEST_CASE("glass vanishes in a white furnace: smooth, rough, dispersive or of index 1, at any scale") {
  for (const Vec4 setting :
       {Vec4{1.5F, 0, 0, 1e-5F}, Vec4{1.5F, 0.5F, 0, 1}, Vec4{1.8F, 0.1F, 3, 1e6F}, Vec4{1, 0.7F, 0, 1}}) {
    CAPTURE(setting.y);
    MaterialRecord material = glass(setting.x);
    material.material.roughness = setting.y;
    material.material.layers.dispersion = setting.z;
    TestScene scene;
    scene.setSky(splat(1));
    scene.add(sphere(16), material, scaled(splat(setting.w)));
    View view = frontView(16);
    view.camera = {.position = {0, 0, 3 * setting.w}, .orthographicHeight = 1.4 * setting.w};
    view.integrator.bounces = 200;
    const Vec3 mean = render(scene, view, 128).mean();
    CHECK_MESSAGE(largest(absolute(mean - splat(1))) < 0.01F, mean.x, " ", mean.y, " ", mean.z);
  }
}

TEST_CASE("dispersion bends blue further than red") {
  MaterialRecord flint = glass(1.5F);
  flint.material.layers.dispersion = 5;
  TestScene scene;
  // Rays enter a slope and turn towards -x, so of a lamp on that side, blue is seen from furthest off.
  scene.add(square(100), flint, {{0.7F, 0, 0, 0}, {0, 1, 0, 0}, {-0.7F, 0, 1, 0}});
  scene.add(square(), lamp(splat(1)), scaled({2, 9, 1}, {-3.2F, 0, -4}));
  const Vec3 seen = render(scene, frontView(8), 64).mean();
  CHECK(seen.z > seen.y + 0.02F);
  CHECK(seen.y > seen.x + 0.01F);
}

TEST_CASE("outside a reference render, a lamp lights a floor through glass, with its tint and no noise") {
  TestScene scene;
  scene.add(square(100), lambert(splat(0.01F)));
  // Many small triangles make the builder enter the slab's large ones in several leaves.
  MeshData pane = slab(1, 1.5F);
  for (int speck = 0; speck < 500; ++speck) {
    const auto x = static_cast<float>(speck + 5);
    pane.addTriangle({x, 0, 1.2F}, {x + 0.1F, 0, 1.2F}, {x, 0.1F, 1.2F});
  }
  scene.add(pane, glass(1.5F, {0, 1, 2}));
  scene.changes.lights = {{{.color = splat(400 * kPi), .position = {0, 0, 2}}}};
  View view = speckView();
  CHECK(largest(render(scene, view, 4).mean()) < 0.01F);
  view.integrator.glassShadows = true;
  checkColor(render(scene, view, 1).at(2, 5), Vec3{1, expf(-0.5F), expf(-1)} * (0.96F * 0.96F), 0.005F);
}

TEST_CASE("light through a pane is counted once, whether or not shadow rays pass it") {
  MaterialRecord pane = glass(1.5F);
  pane.material.layers.solid = false;
  pane.material.baseColor = {1, 0.7F, 0.4F};
  TestScene scene;
  scene.setSky({0, 0, 1});
  scene.add(square(100), lambert(splat(0.5F)));
  scene.add(square(100, 0.7F), pane);
  scene.add(square(), lamp({2, 0, 0}), scaled({1, 1, -1}, {0, 0, 1}));
  scene.changes.lights = {{{.kind = Light::Kind::kDisc, .color = {0, 4, 0}, .position = {0.5F, 0, 0.9F}}}};
  View view = speckView();
  const Vec3 exact = render(scene, view, 2048).mean();
  view.integrator.glassShadows = true;
  checkColor(render(scene, view, 512).mean(), exact, 0.01F * length(exact));
}

TEST_CASE("a transparent backdrop shows through clear glass") {
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(slab(0, 1), glass(1.5F));
  View view = frontView(2);
  view.integrator.backdrop = Backdrop::kTransparent;
  const Image image = render(scene, view, 2048);
  checkColor({image.at(0, 0).x, image.alphaAt(0, 0), 0}, {0.077F, 0.077F, 0}, 0.01F);
}

TEST_CASE("a leaf is lit from behind, and no normal map lets light through an opaque sheet") {
  for (const float share : {0.0F, 0.6F}) {
    TestScene scene;
    MaterialRecord sheet = lambert(splat(1));
    sheet.material.layers.diffuseTransmission = share;
    sheet.material.layers.clearcoat = share == 0 ? 1 : 0;
    if (share == 0)
      sheet.textures[kNormalMap] = sheet.textures[kClearcoatNormalMap] = scene.addTexture(1, 1, 1, {0xFFA080F8});
    scene.add(square(100), sheet);
    scene.changes.lights = {
        {{.kind = Light::Kind::kDirectional, .color = splat(kPi), .direction = {-0.96F, 0, 0.28F}}}};
    View view = frontView(4);
    view.integrator.smoothShadowEdges = true;
    checkColor(render(scene, view, 16).mean(), splat(0.28F * share), 1e-4F);
  }
}

TEST_CASE("each layer's texture scales its factor, by any UV set") {
  const std::array<std::pair<TextureRole, float MaterialLayers::*>, 6> slots{
      {{kTransmissionMap, &MaterialLayers::transmission},
       {kDiffuseTransmissionMap, &MaterialLayers::diffuseTransmission},
       {kClearcoatMap, &MaterialLayers::clearcoat},
       {kClearcoatRoughnessMap, &MaterialLayers::clearcoatRoughness},
       {kSheenRoughnessMap, &MaterialLayers::sheenRoughness},
       {kIridescenceMap, &MaterialLayers::iridescence}}};
  for (const auto& slot : slots) {
    CAPTURE(slot.first);
    const auto seen = [&](float factor, bool textured) {
      TestScene scene;
      MaterialRecord record = lambert(splat(0.2F));
      record.material.specular = record.material.roughness = 0.5F;
      record.material.layers = {
          .clearcoat = 1, .clearcoatRoughness = 0.4F, .sheenColor = splat(1), .sheenRoughness = 0.5F};
      record.material.layers.*slot.second = factor;
      if (textured) record.textures[slot.first] = scene.addTexture(2, 1, 1, {0xFFFFFFFF, 0xFFFF66FF});
      record.material.maps[slot.first] = {.uvSet = 3, .channel = 1, .nearest = true};
      MeshData mesh = square();
      mesh.uv3.assign(4, {0.75F, 0.5F});
      scene.add(mesh, record);
      scene.changes.lights = {{{.kind = Light::Kind::kDirectional, .color = splat(10), .direction = {0.6F, 0, -0.8F}}}};
      return render(scene, frontView(2), 1).mean();
    };
    checkColor(seen(1, true), seen(0.4F, false), 1e-4F);
    CHECK(length(seen(1, true) - seen(1, false)) > 1e-3F);
  }
}

TEST_CASE("anisotropy stretches a highlight along the tangent, as turned by its rotation and its texture") {
  const auto seen = [](float rotation, uint32_t texel) {
    TestScene scene;
    MaterialRecord brushed;
    brushed.material.roughness = 0.2F;
    brushed.material.layers = {.anisotropy = 0.8F, .anisotropyRotation = rotation};
    brushed.textures[kAnisotropyMap] = scene.addTexture(1, 1, 1, {texel});
    scene.add(square(), brushed);
    scene.changes.lights = {{{.kind = Light::Kind::kDirectional, .direction = {-0.5F, -0.5F, -1}}}};
    return render(scene, frontView(2), 1).mean().x;
  };
  CHECK(seen(kPi / 4, 0xFFFF80FF) > 100 * seen(-kPi / 4, 0xFFFF80FF));
  CHECK(seen(0, 0xFFFFFFFF) == doctest::Approx(seen(kPi / 4, 0xFFFF80FF)).epsilon(0.01));
}

TEST_CASE("an unlit surface shows its colour, and a clear coat dims emission") {
  MaterialRecord flat = lambert({0.2F, 0.4F, 0.6F});
  flat.material.layers.unlit = true;
  MaterialRecord coated = lamp(splat(1));
  coated.material.layers.clearcoat = 1;
  for (const auto& [material, wanted] : {std::pair{flat, flat.material.baseColor}, {coated, splat(0.96F)}}) {
    TestScene scene;
    scene.add(square(), material);
    checkColor(render(scene, frontView(2), 4).mean(), wanted, 1e-4F);
  }
}

TEST_CASE("collapsed UVs, zero tangents and an index of 0 or 1 lose no light in a furnace") {
  for (const float ior : {0.0F, 1.0F}) {
    TestScene scene;
    scene.setSky(splat(1));
    MaterialRecord record = glass(ior);
    record.material.roughness = 0.4F;
    record.material.layers = {.transmission = 0.5F, .clearcoat = 1, .anisotropy = 1, .solid = true};
    for (const TextureRole role : {kNormalMap, kClearcoatNormalMap, kAnisotropyMap, kBumpMap})
      record.textures[role] = scene.addTexture(1, 1, 1, {0xFFFF8080});
    MeshData mesh = square();
    mesh.uv0.assign(4, {});
    mesh.tangents.assign(4, {});
    scene.add(mesh, record);
    CHECK(largest(absolute(render(scene, frontView(8), 256).mean() - splat(1))) < 0.01F);
  }
}

}  // namespace
}  // namespace tessera
