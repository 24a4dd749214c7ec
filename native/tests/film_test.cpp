// The lens, the film's outputs, adaptive sampling and the display.
#include <algorithm>
#include <numeric>

#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

Image outputOf(const TestScene& scene, View view, Output output, uint32_t samples = 4) {
  view.integrator.output = output;
  return render(scene, view, samples);
}

Vec3 developed(Vec4 linear, const Display& display) {
  TestTracer tracer({}, frontView(1));
  std::array<uint8_t, 4> bytes{};
  tracer.develop(display, bitCast<std::array<float, 4>>(linear), bytes);
  return {static_cast<float>(bytes[0]), static_cast<float>(bytes[1]), static_cast<float>(bytes[2])};
}

TEST_CASE("a lens keeps its focus sharp, and blurs the rest by its aperture") {
  TestScene scene;
  scene.add(square(), lamp(splat(1)), scaled({9, 9, 1}, {9, 0, 0}));
  View view = frontView(8);
  view.camera = {.position = {0, 0, 4}, .fovDegrees = 28.0725, .apertureRadius = 0.5};
  checkColor(render(scene, view, 64).at(4, 4), splat(1), 1e-4F);
  // Focused half way, the blur's radius is two pixels. The column's centre lies a quarter of that from the edge.
  view.camera.focusDistance = 2;
  const Image blurred = render(scene, view, 1024);
  float sum = 0;
  for (uint32_t y = 0; y < 8; ++y) sum += blurred.at(4, y).x;
  CHECK(fabsf(sum / 8 - 0.656F) < 0.01F);
}

TEST_CASE("emission, direct and indirect light add up to the image") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kBlend);
  addGlassware(scene);
  const View view = withShortcuts(oddView());
  const auto part = [&](Output output) { return outputOf(scene, view, output).mean(); };
  CHECK(least(lesser(part(Output::kEmission), lesser(part(Output::kDirect), part(Output::kIndirect)))) > 0);
  checkColor(part(Output::kEmission) + part(Output::kDirect) + part(Output::kIndirect), part(Output::kBeauty), 1e-5F);
}

TEST_CASE("the backdrop has no albedo to guide a denoiser") {
  TestScene scene;
  scene.setSky(splat(1));
  checkColor(outputOf(scene, frontView(4), Output::kAlbedoGuide).mean(), {}, 0);
}

TEST_CASE("the data outputs hold the first hit's values, and ids are not blended at edges") {
  TestScene scene;
  MaterialRecord material;
  material.material.roughness = 0.3F;
  material.material.metallic = 0.6F;
  scene.addMaterial(material);
  scene.add(square(), lambert(splat(1)), scaled({0.4F, 1, 1}, {-0.6F, 0, 0}));
  scene.add(square(), material, {{0.8F, 0, 0, 0.9F}, {0, 1, 0, 0}, {0.6F, 0, 1, 1}});
  const auto at = [&](Output output, uint32_t x) { return outputOf(scene, frontView(4), output, 64).at(x, 0); };
  checkColor(at(Output::kNormal, 3), {-0.6F, 0, 0.8F}, 1e-4F);
  checkColor(at(Output::kDepth, 3), splat(4 + 0.15F * 0.75F), 1e-4F);
  checkColor(at(Output::kRoughness, 3), splat(0.3F), 1e-5F);
  checkColor(at(Output::kMetalness, 3), splat(0.6F), 1e-5F);
  checkColor(at(Output::kUv, 3), {0.65F / 1.6F, 0.125F, 0}, 0.003F);
  checkColor({at(Output::kObjectId, 1).x, at(Output::kObjectId, 2).x, at(Output::kMaterialId, 2).x}, {1, 2, 3}, 1e-5F);
}

TEST_CASE("a bump map tilts the normal away from where it rises") {
  TestScene scene;
  MaterialRecord material = lambert(splat(1));
  material.material.layers.bumpScale = 0.5F;
  std::vector<uint32_t> heights;
  for (uint32_t texel = 0; texel < 16; ++texel) heights.push_back(51 * (texel % 4) + 17 * (3 - texel / 4));
  material.textures[kBumpMap] = scene.addTexture(4, 4, 1, heights);
  scene.add(square(), material);
  checkColor(outputOf(scene, frontView(4), Output::kNormal).at(1, 2), normalize({-0.4F, -0.4F / 3, 1}), 1e-3F);
}

TEST_CASE("the guides see through smooth glass") {
  TestScene scene;
  scene.add(square(2, 1), glass(1.5F));
  scene.add(square(9), lambert({0.2F, 0.4F, 0.6F}), {{0.8F, 0, 0, 0}, {0, 1, 0, 0}, {0.6F, 0, 1, -1}});
  checkColor(outputOf(scene, frontView(2), Output::kAlbedoGuide).mean(), {0.2F, 0.4F, 0.6F}, 1e-4F);
  checkColor(outputOf(scene, frontView(2), Output::kNormalGuide).mean(), {-0.6F, 0, 0.8F}, 1e-4F);
}

TEST_CASE("the firefly clamp holds indirect light down and leaves direct light alone") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kOpaque);
  View clamped = oddView();
  clamped.integrator.fireflyClamp = 0.01F;
  CHECK((outputOf(scene, clamped, Output::kDirect).rgba == outputOf(scene, oddView(), Output::kDirect).rgba));
  CHECK(luminance(outputOf(scene, clamped, Output::kIndirect).mean()) <
        0.5F * luminance(outputOf(scene, oddView(), Output::kIndirect).mean()));
}

struct AdaptiveShot {
  TestScene scene;
  View view = withShortcuts(frontView(45));

  AdaptiveShot() {
    fillStillLife(scene, AlphaMode::kOpaque);
    addGlassware(scene);
    view.camera = {.position = {0, 1, 14}};
    view.noiseTarget = 0.05F;
  }
};

TEST_CASE("adaptive sampling stops at about its target, and spends its samples where the noise is") {
  AdaptiveShot shot;
  TestTracer tracer(shot.scene, shot.view);
  const Image image = finish(tracer, shot.view, 100000);
  CHECK(tracer.launch(50, 100000).converged);
  std::vector<float> counts(tracer.pixelCount());
  tracer.readCounts(counts);
  const auto [fewest, most] = std::minmax_element(counts.begin(), counts.end());
  CHECK(*fewest == 16);
  CHECK(*most == tracer.samples());
  CHECK(std::accumulate(counts.begin(), counts.end(), 0.0) == tracer.wavefront().newItems());
  CHECK(tracer.wavefront().newItems() < 0.5 * *most * tracer.pixelCount());

  shot.view.noiseTarget = 0;
  shot.view.integrator.seed = 1;
  const Image truth = render(shot.scene, shot.view, 1024);
  const float mean = luminance(truth.mean());
  float squares = 0;
  for (uint32_t pixel = 0; pixel < counts.size(); ++pixel) {
    const float wanted = luminance(truth.at(pixel, 0));
    squares += squared(2 * (luminance(image.at(pixel, 0)) - wanted) / (wanted + mean));
  }
  const float noise = sqrtf(squares / static_cast<float>(counts.size()));
  CHECK(noise < 0.05F);
  CHECK(noise > 0.0125F);
}

TEST_CASE(
    "an adaptive image of glass is the same to the bit in any tiles, with parking, in bands, and after a checkpoint") {
  const AdaptiveShot shot;
  const Image wanted = render(shot.scene, shot.view, 40);
  for (const auto& [tuning, budgetMs] : {std::pair{Tuning{1920, 5}, 0.0}, {{0, 64, 777}, 50.0}}) {
    TestTracer tracer(shot.scene, shot.view, tuning);
    CHECK((finish(tracer, shot.view, 40, budgetMs).rgba == wanted.rgba));
  }
  TestTracer banded(shot.scene, shot.view);
  banded.setLimits({banded.residency().leastBytes()});
  CHECK((finish(banded, shot.view, 40).rgba == wanted.rgba));

  for (const uint32_t launches : {11, 24, 30}) {
    TestTracer first(shot.scene, shot.view, {0, 64, 1900});
    for (uint32_t launch = 0; launch < launches; ++launch) first.launch(50, 40);
    finish(first, shot.view, launches == 24 ? 24 : 0);
    std::vector<uint8_t> sums(first.pixelCount() * sizeof(FilmPixel));
    first.readSums(0, sums);
    TestTracer second(shot.scene, shot.view);
    second.restoreFilm(first.filmState());
    second.writeSums(0, sums);
    CHECK((finish(second, shot.view, 40).rgba == wanted.rgba));
  }
}

TEST_CASE("each view transform puts middle grey where it should, and rises to white") {
  const std::array<std::pair<ViewTransform, float>, 4> greys{{{ViewTransform::kPbrNeutral, 104.6F},
                                                              {ViewTransform::kAgx, 128.5F},
                                                              {ViewTransform::kAces, 91.4F},
                                                              {ViewTransform::kSrgb, 117.6F}}};
  for (const auto& [transform, grey] : greys) {
    checkColor(developed(withAlpha(splat(0.18F), 1), {0, transform}), splat(grey), 1.8F);
    checkColor(developed({0, 0, 0, 1}, {0, transform}), splat(0), 0);
    checkColor(developed(withAlpha(splat(0.18F), 1), {12, transform}), splat(255), 1.8F);
  }
  CHECK(developed({100, 0, 0, 1}, {0, ViewTransform::kAgx}).y > 200);
}

TEST_CASE("a data view's edge fades into an opaque backdrop") {
  TestScene scene;
  scene.add(square(), lambert(splat(1)), scaled(splat(1), {1, 0, 0}));
  View view = frontView(1);
  view.integrator.output = Output::kRoughness;
  view.integrator.backdrop = Backdrop::kTransparent;
  TestTracer tracer(scene, view);
  finish(tracer, view, 64);
  std::array<uint8_t, 4> bytes{};
  tracer.readDisplay({.backdrop = Vec3{}}, bytes);
  CHECK(std::abs(bytes[0] - 128) <= 4);
  CHECK(bytes[3] == 255);
}

TEST_CASE("white balance makes a lamp of its temperature grey, and a backdrop colour shows as it is") {
  // A black body at 3,200 K, over one at 6,500 K.
  const Vec3 seen =
      developed(withAlpha(Vec3{1, 0.55F, 0.2F} * 0.4F, 1), {.transform = ViewTransform::kSrgb, .kelvin = 3200});
  CHECK(largest(seen) - least(seen) < 6);
  const Vec3 tinted = developed(withAlpha(splat(0.2F), 1), {.tint = 0.5F});
  CHECK(tinted.y < lesser(tinted.x, tinted.z) - 5);
  checkColor(developed({}, {.exposureStops = -9, .transform = ViewTransform::kAgx, .backdrop = Vec3{1, 0.2159F, 0}}),
             {255, 128, 0}, 1);
}

}  // namespace
}  // namespace tessera
