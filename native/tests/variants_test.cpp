#include <doctest/doctest.h>

#include "tests/test_scene.h"

namespace tessera {
namespace {

Features setOf(std::initializer_list<Feature> list) {
  Features features;
  for (const Feature feature : list) features.addIf(true, feature);
  return features;
}

TEST_CASE("a tracer's features follow its materials, its lights and its view") {
  TestScene scene;
  scene.add(square(), lambert(splat(0.5F)));
  View view = frontView(4);
  TestTracer tracer(scene, view);
  CHECK(tracer.features().bits == 0);

  MaterialRecord coated = glass(1.5F);
  coated.material.layers.clearcoat = 1;
  coated.textures[kNormalMap] = scene.addTexture(1, 1, 1, {0xFFFF8080});
  coated.material.maps[kNormalMap].uvSet = 1;
  const std::string coatedId = scene.addMaterial(coated);
  scene.addInstance(scene.addMesh(sphere(4)), {coatedId});
  scene.changes.lights = {{.kind = Light::Kind::kDisc}, {.kind = Light::Kind::kDirectional}};
  view.integrator.ground.present = true;
  tracer.update(scene.changes);
  tracer.setView(view);
  using enum Feature;
  CHECK(tracer.features().bits ==
        setOf({kTransmission, kSolids, kClearcoat, kNormalMaps, kOtherUvSets, kFlatLamps, kSuns, kGround}).bits);
  CHECK(tracer.sceneKernels()[1] == KernelId::kShadeLayeredKernel);

  SceneChanges edit;
  coated.material.layers.sheenColor = splat(1);
  edit.materials[coatedId] = coated;
  tracer.update(edit);
  CHECK(tracer.features().has(kSheen));
}

TEST_CASE("a kernel takes on a shape only if its variant suits the scene and it has no parked rays") {
  constexpr KernelId kShade = KernelId::kShadeKernel;
  constexpr KernelId kAdvance = KernelId::kAdvanceKernel;
  auto variant = std::make_shared<KernelVariant>();
  variant->features = setOf({Feature::kSuns, Feature::kSheen});
  KernelShapes shapes;
  shapes.wish(kShade, {variant, 64});
  CHECK_FALSE(shapes.adopt({}, kShade));
  CHECK(shapes.adopt(setOf({Feature::kSuns}), kAdvance));
  CHECK(shapes.of(kShade).variant.get() == variant.get());
  CHECK_FALSE(shapes.adopt(variant->features, kAdvance));
  CHECK(shapes.adopt(setOf({Feature::kSuns, Feature::kGround}), kAdvance));
  CHECK((shapes.of(kShade) == KernelShape{}));
}

TEST_CASE("changing block sizes between launches keeps the image, though rays are parked" *
          doctest::test_suite("gpu")) {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kMask);
  const View view = oddView();
  TestTracer tracer(scene, view, {.stepsPerClockCheck = 1});
  for (uint32_t launch = 0; !tracer.launch(0, 2).done; ++launch) {
    for (const KernelId kernel : tracer.sceneKernels())
      tracer.device().wishShape(kernel, {nullptr, 32 * (1 + launch % 7)});
  }
  CHECK(tracer.launches().parkedRays > 0);
  CHECK(finish(tracer, view, 2).rgba == render(scene, view, 2).rgba);
}

TEST_CASE("an image that is no kernel is refused, and leaves the device and its ledger as they were") {
  const auto device = openTestedDevice();
  const size_t before = device->ledger().usedBytes();
  const std::vector<uint8_t> zeros(4096);
  CHECK_THROWS_AS(device->loadVariant(KernelId::kShadeKernel, {}, zeros), std::invalid_argument);
  CHECK(device->ledger().usedBytes() == before);
}

TEST_CASE("whole rounds leave out the round that a launch goes on with, and the one that it ends in") {
  using enum KernelId;
  std::deque<KernelSpan> spans{{kStartLaunchKernel, 0, 0},
                               {kAdvanceKernel, 0, 0},
                               {kShadeKernel, 0, 50},
                               {kStartLaunchKernel, 0, 0},
                               {kShadeKernel, 0, 100}};
  for (const double ms : {1, 2, 4, 0}) spans.insert(spans.end(), {{kAdvanceKernel, 0, 0}, {kShadeKernel, 0, ms}});
  const WholeRounds rounds = WholeRounds::of(spans, 3);
  CHECK(rounds.count == 2);
  CHECK(rounds.ms[indexOf(kShadeKernel)] == 3);
  CHECK(WholeRounds::of(spans, 0).count == 0);
}

TEST_CASE("a started picture is of the film as it was, whatever follows") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kMask);
  View view = oddView();
  TestTracer tracer(scene, view);
  finish(tracer, view, 1);
  std::vector<uint8_t> wanted(size_t{4} * tracer.pixelCount());
  std::vector<uint8_t> found(wanted.size());
  tracer.readDisplay({}, wanted);

  tracer.startDisplay({});
  tracer.develop({}, std::vector<float>(found.size(), 1), found);
  view.width *= 2;
  tracer.setView(view);
  bool fetched = false;
  tracer.device().doMeanwhile([&] {
    tracer.finishDisplay(found);
    fetched = true;
  });
  tracer.launch(50, 1);
  CHECK(fetched);
  CHECK(found == wanted);
  CHECK_THROWS(tracer.finishDisplay(found));
}

}  // namespace
}  // namespace tessera
