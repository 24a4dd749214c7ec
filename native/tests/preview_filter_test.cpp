#include <doctest/doctest.h>

#include "tests/test_effects.h"

namespace tessera {
namespace {

/// A ball before a chequered wall, in soft light.
struct PreviewShot {
  TestScene scene;

  PreviewShot() {
    scene.setSky(splat(0.8F));
    MaterialRecord wall = lambert(splat(1));
    wall.textures[kBaseColorMap] = scene.addTexture(2, 2, 1, {0xFF2020E0, 0xFFE0E0E0, 0xFFE0E0E0, 0xFF2020E0});
    wall.material.maps[kBaseColorMap] = {.rowU = {5, 0, 0}, .rowV = {0, 5, 0}};
    scene.add(square(6, -1), wall);
    scene.add(sphere(12), lambert({0.1F, 0.8F, 0.1F}), scaled(splat(0.7F)));
  }

  static View from(double x, uint32_t seed = 0) {
    View view = frontView(96);
    view.camera = {.position = {x, 0, 4}};
    view.integrator.seed = seed;
    view.previewFilter = true;
    return view;
  }
};

std::vector<uint8_t> shown(Tracer& tracer, const View& view, uint32_t samples, bool filtered) {
  tracer.setView(view);
  finish(tracer, view, samples);
  std::vector<uint8_t> bytes(size_t{4} * tracer.pixelCount());
  tracer.readDisplay({.filtered = filtered}, bytes);
  return bytes;
}

double squaredError(const std::vector<uint8_t>& a, const std::vector<uint8_t>& b) {
  double sum = 0;
  for (size_t index = 0; index < a.size(); ++index) sum += std::pow(a[index] - b[index], 2);
  return sum / static_cast<double>(a.size());
}

TEST_CASE("the preview filter clears one sample, does better after an orbit, and forgets at an edit") {
  const PreviewShot shot;
  const View last = PreviewShot::from(1);
  TestTracer tracer(shot.scene, last);
  const std::vector<uint8_t> truth = shown(tracer, last, 256, false);
  const double raw = squaredError(shown(tracer, last, 1, false), truth);
  const std::vector<uint8_t> alone = shown(tracer, last, 1, true);
  CHECK(squaredError(alone, truth) < 0.2 * raw);
  CHECK(squaredError(shown(tracer, last, 64, true), truth) < squaredError(shown(tracer, last, 64, false), truth));

  tracer.update({});
  for (uint32_t frame = 1; frame <= 8; ++frame) shown(tracer, PreviewShot::from(1.9 - 0.1 * frame, frame), 1, true);
  CHECK(squaredError(shown(tracer, last, 1, true), truth) < squaredError(alone, truth));
  tracer.update({});
  CHECK((shown(tracer, last, 1, true) == alone));
}

TEST_CASE("the preview filter clears fog, smoke and fur too, though their depths are a matter of chance") {
  TestScene scene;
  scene.setSky(splat(0.8F));
  View view = PreviewShot::from(0);
  view.width = view.height = 48;
  view.camera.orthographicHeight = 0.8;
  SUBCASE("fog") {
    scene.add(sphere(6), lambert({0.1F, 0.8F, 0.1F}), scaled(splat(0.2F)));
    view.integrator.fog = {.density = 0.2F, .bottom = -2, .top = 2, .albedo = splat(0.8F)};
  }
  SUBCASE("smoke") {
    const TestVolume smoke{1, [](Vec3 /*place*/) { return 8.0F; }};
    scene.addInstance(scene.addGeometry(smoke.maker()), {scene.addMaterial(lambert(splat(0.8F)))}, smoke.transform());
  }
  SUBCASE("fur") {
    Random random(31);
    scene.addInstance(scene.addGeometry(strandsOf(tangle(random, 4000, 0.006F))), {scene.addMaterial(hairOf(0.2F))});
  }
  TestTracer tracer(scene, view);
  const std::vector<uint8_t> truth = shown(tracer, view, 64, false);
  const double raw = squaredError(shown(tracer, view, 1, false), truth);
  CHECK(squaredError(shown(tracer, view, 1, true), truth) < 0.2 * raw);
}

TEST_CASE("the preview filter counts in the budget, gives way under it, and never changes the film") {
  const PreviewShot shot;
  View view = PreviewShot::from(0);
  TestTracer tracer(shot.scene, view);
  const Ledger& ledger = tracer.device().ledger();
  CHECK(ledger.usedBytes(MemoryUse::kDenoiser) == tracer.pixelCount() * PreviewFilter::kBytesPerPixel);
  const std::vector<uint8_t> raw = shown(tracer, view, 2, false);
  const Image guided = finish(tracer, view, 2);

  tracer.setLimits({tracer.residency().leastBytes() + 100000});
  CHECK(tracer.previewFilter().isDropped());
  CHECK(ledger.usedBytes(MemoryUse::kDenoiser) + ledger.usedBytes(MemoryUse::kDenoiser, Place::kHost) == 0);
  CHECK((shown(tracer, view, 2, true) == raw));
  tracer.setLimits({tracer.device().info().defaultBudgetBytes});
  CHECK((shown(tracer, view, 2, true) != raw));

  view.previewFilter = false;
  CHECK((render(shot.scene, view, 2).rgba == guided.rgba));
}

}  // namespace
}  // namespace tessera
