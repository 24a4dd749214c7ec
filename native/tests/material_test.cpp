#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

constexpr uint32_t kRed = 0xFF0000FF;
constexpr uint32_t kGreen = 0xFF00FF00;
constexpr uint32_t kBlue = 0xFFFF0000;
constexpr uint32_t kClearGrey = 0x00808080;

Image baseColorOf(const TestScene& scene, uint32_t side, uint32_t samples = 4) {
  View view = frontView(side);
  view.integrator.output = Output::kBaseColor;
  view.integrator.backdrop = Backdrop::kTransparent;
  return render(scene, view, samples);
}

MaterialRecord quartered(TestScene& scene) {
  MaterialRecord record = lambert(splat(1));
  record.textures[kBaseColorMap] = scene.addTexture(2, 2, 1, {kRed, kGreen, kBlue, kClearGrey});
  record.material.maps[kBaseColorMap].nearest = record.material.maps[kBaseColorMap].srgb = true;
  return record;
}

TEST_CASE("base colour is the factor times an upright sRGB texture times the vertex colour") {
  TestScene scene;
  MaterialRecord material = quartered(scene);
  material.material.baseColor = {0.5F, 1, 1};
  MeshData mesh = square();
  mesh.colors.assign(4, {1, 0.25F, 1, 1});
  scene.add(mesh, material);
  const Image image = baseColorOf(scene, 8);
  checkColor(image.at(1, 1), {0.5F, 0, 0}, 1e-3F);
  checkColor(image.at(6, 1), {0, 0.25F, 0}, 1e-3F);
  checkColor(image.at(1, 6), {0, 0, 1}, 1e-3F);
  checkColor(image.at(6, 6), Vec3{0.5F, 0.25F, 1} * 0.2159F, 1e-3F);
}

TEST_CASE("a slot's UV set, transform and wrap mode choose the texel") {
  const std::array<std::pair<Wrap, std::array<float, 4>>, 3> redsAcross{
      {{Wrap::kRepeat, {1, 0, 1, 0}}, {Wrap::kClamp, {1, 1, 1, 0}}, {Wrap::kMirror, {0, 1, 1, 0}}}};
  for (const auto& [wrap, reds] : redsAcross) {
    TestScene scene;
    MaterialRecord material = quartered(scene);
    TextureSlot& slot = material.material.maps[kBaseColorMap];
    slot.wrapU = wrap;
    slot.rowU = {2, 0, -1};
    slot.uvSet = 1;
    MeshData mesh = square();
    std::swap(mesh.uv0, mesh.uv1);
    scene.add(mesh, material);
    const Image image = baseColorOf(scene, 16);
    for (uint32_t column = 0; column < 4; ++column)
      checkColor(image.at(4 * column + 1, 2), {reds[column], 1 - reds[column], 0}, 1e-3F);
  }
}

TEST_CASE("a triplanar map stands upright on a mesh with no UVs, a metre to the tile, and moves with it") {
  TestScene scene;
  MaterialRecord material = quartered(scene);
  material.material.triplanar = true;
  MeshData mesh = square(0.25F);
  mesh.uv0.clear();
  scene.add(mesh, material, scaled(splat(8), {0.5F, 0, 0}));
  const Image image = baseColorOf(scene, 16);
  for (const uint32_t tile : {0U, 8U}) {
    checkColor(image.at(tile + 5, tile + 1), {1, 0, 0}, 1e-3F);
    checkColor(image.at(tile + 1, tile + 1), {0, 1, 0}, 1e-3F);
    checkColor(image.at(tile + 5, tile + 5), {0, 0, 1}, 1e-3F);
  }
}

TEST_CASE("triplanar mapping blends two sides evenly on a surface that faces both") {
  TestScene scene;
  MaterialRecord material = quartered(scene);
  material.material.triplanar = true;
  MeshData mesh = square(1, 0.25F);
  mesh.normals.assign(4, normalize(Vec3{1, 0, 1}));
  scene.add(mesh, material);
  // Seen from +z this place is red, and from +x green.
  checkColor(baseColorOf(scene, 8, 1024).at(4, 0), {0.5F, 0.5F, 0}, 0.06F);
}

TEST_CASE("a triplanar map cuts holes where it shows them") {
  TestScene scene;
  MaterialRecord material = quartered(scene);
  material.material.triplanar = true;
  material.material.alphaMode = AlphaMode::kMask;
  material.textures[kOpacityMap] = material.textures[kBaseColorMap];
  material.material.maps[kOpacityMap] = {.channel = 3, .nearest = true};
  scene.add(square(), material);
  const Image image = baseColorOf(scene, 16);
  CHECK(image.alphaAt(5, 5) == 0);
  CHECK(image.alphaAt(9, 9) == 1);
}

TEST_CASE("a shifted camera sees a part of the whole view") {
  TestScene scene;
  scene.add(square(), quartered(scene));
  View view = frontView(4);
  view.integrator.output = Output::kBaseColor;
  view.camera.orthographicHeight = 0.5;
  view.camera.shift = {-1, 1};
  checkColor(render(scene, view, 4).mean(), {0, 0, 1}, 1e-3F);
}

TEST_CASE("a ray cone picks coarser levels as the texture shrinks on screen") {
  // Each level of a 64 x 64 texture holds its own number.
  std::vector<uint32_t> texels;
  for (uint32_t level = 0; level < 7; ++level) texels.insert(texels.end(), 4096 >> 2 * level, level);
  TestScene scene;
  MaterialRecord material = lambert(splat(1));
  material.textures[kBaseColorMap] = scene.addTexture(64, 64, 7, texels);
  scene.add(square(), material);
  const auto levelAt = [&](uint32_t side) { return baseColorOf(scene, side, 64).mean().x * 255; };
  CHECK(levelAt(64) == 0);
  CHECK(levelAt(8) == doctest::Approx(2).epsilon(0.01));
  CHECK(levelAt(3) == doctest::Approx(std::log2(32.0 / 3)).epsilon(0.01));
}

TEST_CASE("a mask cuts holes in its own triangles only, and an opaque material ignores alpha") {
  TestScene scene;
  MaterialRecord opaque = quartered(scene);
  opaque.textures[kOpacityMap] = opaque.textures[kBaseColorMap];
  opaque.material.maps[kOpacityMap].channel = 3;
  MaterialRecord masked = opaque;
  masked.material.alphaMode = AlphaMode::kMask;
  MeshData mesh = square();
  // Slots 0 and 32 share a bit in the instance's cutout mask.
  mesh.materialSlots = {32, 0};
  std::vector<std::string> slots(33, scene.addMaterial(opaque));
  slots[0] = scene.addMaterial(masked);
  const std::string instance = scene.addInstance(scene.addMesh(mesh), slots);
  CHECK(baseColorOf(scene, 8).alphaAt(6, 6) == 1);
  std::swap(scene.changes.instances[instance].materials[0], scene.changes.instances[instance].materials[32]);
  const Image holed = baseColorOf(scene, 8);
  CHECK(holed.alphaAt(6, 6) == 0);
  CHECK(holed.alphaAt(6, 2) == 1);
}

/// A sky whose colour is (direction + 1) / 2.
void setCompassSky(TestScene& scene) {
  std::vector<Vec4> texels;
  for (int row = 0; row < 64; ++row) {
    for (int column = 0; column < 128; ++column) {
      const float polar = (static_cast<float>(row) + 0.5F) * kPi / 64;
      const float azimuth = (static_cast<float>(column) + 0.5F) * kPi / 64 - kPi;
      texels.push_back(Vec4{sinf(polar) * cosf(azimuth) + 1, cosf(polar) + 1, sinf(polar) * sinf(azimuth) + 1, 2} *
                       0.5F);
    }
  }
  scene.setSky(128, 64, texels);
}

TEST_CASE("a normal map tilts a mirror right and up, with or without tangents, and follows a mirrored instance") {
  for (const bool tangents : {false, true}) {
    for (const float flip : {1.0F, -1.0F}) {
      TestScene scene;
      setCompassSky(scene);
      MaterialRecord mirror;
      mirror.material.roughness = 0;
      mirror.textures[kNormalMap] = scene.addTexture(1, 1, 1, {0xFFF090A0});
      MeshData mesh = square();
      mesh.normals.assign(4, {0, 0, 1});
      if (tangents) mesh.tangents.assign(4, {1, 0, 0, 1});
      scene.add(mesh, mirror, scaled({flip, 1, 1}));
      const Vec3 normal = normalize((Vec3{0xA0, 0x90, 0xF0} / 127.5F - splat(1)) * Vec3{flip, 1, 1});
      const Vec3 reflected = normal * (2 * normal.z) - Vec3{0, 0, 1};
      checkColor(render(scene, frontView(4), 16).mean(), (reflected + splat(1)) * 0.5F, 0.005F);
    }
  }
}

TEST_CASE("a packed texture gives metalness from blue and roughness from green") {
  TestScene scene;
  setCompassSky(scene);
  MaterialRecord material;
  material.textures[kMetallicMap] = material.textures[kRoughnessMap] = scene.addTexture(1, 1, 1, {kBlue});
  material.material.maps[kMetallicMap].channel = 2;
  material.material.maps[kRoughnessMap].channel = 1;
  scene.add(square(), material);
  checkColor(render(scene, frontView(4), 16).mean(), {0.5F, 0.5F, 1}, 0.005F);
}

TEST_CASE("a black dielectric reflects what its index, specular factor and specular colour say") {
  MaterialRecord material = lambert(splat(0));
  material.material.roughness = 0;
  material.material.specular = 0.5F;
  material.material.specularColor = {1, 0.5F, 100};
  material.material.ior = 2;
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(square(), material);
  checkColor(render(scene, frontView(4), 16).mean(), Vec3{1.0F / 9, 0.5F / 9, 1} * 0.5F, 1e-3F);
}

}  // namespace
}  // namespace tessera
