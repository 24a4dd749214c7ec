// The budget as a whole tracer keeps it. On a GPU, memory comes in pages of 2 MB, so everything is scaled up there.
#include <algorithm>

#include "scene/large_items.h"
#include "tests/color_check.h"
#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

constexpr size_t kMegabyte = size_t{1} << 20;
/// A pool with no room to give up.
constexpr uint32_t kFewPaths = 256;

uint32_t scale() { return testedDevice() == DeviceChoice::kCuda ? 8 : 1; }

std::string addNoise(TestScene& scene, uint32_t side, uint32_t seed) {
  std::vector<uint32_t> texels;
  uint32_t levels = 0;
  for (; side >> levels > 0; ++levels) texels.resize(texels.size() + size_t{side >> levels} * (side >> levels));
  for (size_t index = 0; index < texels.size(); ++index) texels[index] = hash(seed, index) | 0xFF000000U;
  return scene.addTexture(side, side, levels, texels);
}

/// The still life, before a wall with a large texture and a ball of many triangles.
void fillLargeScene(TestScene& scene) {
  fillStillLife(scene, AlphaMode::kBlend);
  MaterialRecord wall = lambert(splat(1));
  wall.textures[kBaseColorMap] = addNoise(scene, 256 * scale(), 1);
  scene.add(square(1, -0.9F), wall);
  scene.add(sphere(30 * scale()), lambert(splat(0.5F)), scaled(splat(0.3F)));
}

View largeView() {
  View view = frontView(60 * scale());
  view.height += 2;
  return view;
}

struct Rig {
  explicit Rig(const TestScene& scene, Tuning tuning = {}, size_t budgetBytes = 0)
      : tracer(scene, largeView(), tuning, budgetBytes) {}

  void setBudget(size_t bytes) {
    tracer.setLimits({.budgetBytes = bytes});
    REQUIRE(ledger.usedBytes() <= bytes);
  }
  size_t leastBytes() const { return tracer.residency().leastBytes(); }
  size_t hostBytes(MemoryUse use) const { return ledger.usedBytes(use, Place::kHost); }
  std::vector<float> image(uint32_t samples, double budgetMs = 50) {
    return finish(tracer, largeView(), samples, budgetMs).rgba;
  }

  TestTracer tracer;
  const Ledger& ledger = tracer.device().ledger();
};

size_t figureIn(const std::string& refusal) {
  const size_t end = refusal.find(" MB is needed");
  REQUIRE(end != std::string::npos);
  return std::stoul(refusal.substr(refusal.rfind(' ', end - 1))) * kMegabyte;
}

template <typename Action>
std::string refusalOf(Action action) {
  try {
    action();
  } catch (const OutOfMemory& refusal) {
    return refusal.what();
  }
  return "";
}

TEST_CASE("as the budget falls, data moves to the host in order and the image stays; as it rises, data comes back") {
  TestScene scene;
  fillLargeScene(scene);
  Tuning tuning;
  SUBCASE("in the plain layout") { tuning.allowsCompactLayout = false; }
  SUBCASE("in either layout") {}
  Rig rig(scene, tuning);
  const std::vector<float> wanted = rig.image(2);
  const size_t fullBytes = rig.ledger.usedBytes();
  const size_t leastBytes = rig.leastBytes();
  CHECK(rig.ledger.usedBytes(Place::kHost) == 0);

  std::vector<MemoryUse> order;
  for (size_t spare = fullBytes - leastBytes; spare > size_t{1024} * scale() * scale(); spare = spare / 8 * 7) {
    rig.setBudget(leastBytes + spare);
    for (const MemoryUse use : {MemoryUse::kAccelerationStructure, MemoryUse::kGeometry, MemoryUse::kTextures}) {
      const bool isNew = std::ranges::find(order, use) == order.end();
      if (!isNew || rig.hostBytes(use) == 0) continue;
      order.push_back(use);
      rig.tracer.setView(largeView());
      CHECK((rig.image(2) == wanted));
      CHECK(rig.ledger.peakBytes() <= leastBytes + spare);
    }
  }
  // The compact layout needs its geometry at hand. So where it ends, the triangles may leave before the geometry does.
  if (tuning.allowsCompactLayout) {
    REQUIRE(order.size() == 3);
    CHECK(order[0] == MemoryUse::kTextures);
  } else {
    CHECK((order == std::vector{MemoryUse::kTextures, MemoryUse::kGeometry, MemoryUse::kAccelerationStructure}));
  }

  rig.setBudget(rig.tracer.device().info().defaultBudgetBytes);
  CHECK(rig.ledger.usedBytes(Place::kHost) == 0);
  CHECK(rig.ledger.usedBytes() - rig.ledger.usedBytes(MemoryUse::kContext) <= fullBytes);
  CHECK(rig.tracer.wavefront().pool().capacity() == rig.tracer.preferredPaths(rig.tracer.scene()));
  CHECK((rig.image(2) == wanted));
}

TEST_CASE("a film that does not fit is traced band by band, and shows and saves the same") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kBlend);
  Rig roomy(scene);
  Rig tight(scene);
  const size_t filmBytes = tight.tracer.pixelCount() * sizeof(FilmPixel);
  tight.setBudget(tight.leastBytes() + filmBytes / 2);
  CHECK(tight.hostBytes(MemoryUse::kFilm) >= filmBytes);
  CHECK((tight.image(3) == roomy.image(3)));
  CHECK(tight.tracer.launches().count > 6);

  std::vector<uint8_t> wanted(filmBytes);
  std::vector<uint8_t> found(filmBytes);
  roomy.tracer.readDisplay({1}, wanted);
  tight.tracer.readDisplay({1}, found);
  CHECK((found == wanted));
  tight.tracer.readSums(0, found);
  tight.tracer.restoreFilm(tight.tracer.filmState());
  tight.tracer.writeSums(0, found);
  CHECK((tight.image(4) == roomy.image(4)));
}

TEST_CASE("budgets may change at any moment, with paths in flight and rays parked, and no sample is lost") {
  TestScene scene;
  fillLargeScene(scene);
  const std::vector<float> wanted = Rig(scene).image(3);
  Random random(41);
  Rig rig(scene, {.stepsPerClockCheck = 5});
  const auto spare = static_cast<float>(rig.ledger.usedBytes() - rig.leastBytes());
  for (bool done = false; !done;) {
    const size_t budget = rig.leastBytes() + static_cast<size_t>(2 * spare * exp2f(random.between(-7, 0)));
    rig.tracer.setLimits({.budgetBytes = budget, .smallPool = random.below(3) == 0});
    for (uint32_t launches = 1 + random.below(8); launches > 0; --launches) {
      done = rig.tracer.launch(random.below(2) == 0 ? 0 : 0.3, 3).done;
    }
    REQUIRE(rig.ledger.peakBytes() <= budget);
  }
  CHECK((rig.image(3) == wanted));
}

TEST_CASE("a budget holds at once even where paths cannot be finished first") {
  TestScene scene;
  fillLargeScene(scene);
  Rig rig(scene, {.stepsPerClockCheck = 1});
  REQUIRE_FALSE(rig.tracer.launch(0, 1).settled);
  rig.setBudget(rig.leastBytes() + rig.tracer.pixelCount() * sizeof(FilmPixel) / 2);
  CHECK(rig.hostBytes(MemoryUse::kPaths) > 0);
  CHECK(rig.hostBytes(MemoryUse::kFilm) > 0);
  CHECK((rig.image(2) == Rig(scene).image(2)));
  CHECK(rig.hostBytes(MemoryUse::kPaths) == 0);
}

TEST_CASE("the level that is read comes to the device, and follows the view") {
  const uint32_t side = 512 * scale();
  TestScene scene;
  scene.setSky(splat(1));
  std::array<std::string, 2> ids;
  for (uint32_t panel = 0; panel < 2; ++panel) {
    MaterialRecord material = lambert(splat(1));
    material.textures[kBaseColorMap] = ids[panel] = addNoise(scene, side, panel);
    scene.add(square(), material, scaled(splat(1), {10.0F * static_cast<float>(panel), 0, 0}));
  }
  Rig rig(scene, {.mostPaths = kFewPaths * scale() * scale()});
  const size_t levelBytes = size_t{side} * side * 4;
  rig.setBudget(rig.ledger.usedBytes() - levelBytes / 10 * 9);
  const auto finestOnHost = [&](uint32_t panel) {
    const std::vector<LargeItem> items = largestItems(rig.tracer.scene().contents(), 2);
    return static_cast<bool>(items.at(items[0].id == ids[panel] ? 0 : 1).levelsOnHost.at(0));
  };
  for (const uint32_t panel : {1, 0}) {
    View closeUp = largeView();
    closeUp.camera = {.position = {10.0 * panel, 0, 5}, .target = {10.0 * panel, 0, 0}, .orthographicHeight = 0.1};
    rig.tracer.setView(closeUp);
    for (int launch = 0; launch < 2000 && finestOnHost(panel); ++launch) rig.tracer.launch(2, kMaxSamples);
    CHECK_FALSE(finestOnHost(panel));
    CHECK(finestOnHost(1 - panel));
  }
}

TEST_CASE("memory that another program takes leads to a new plan, and is used again once it is free") {
  TestScene scene;
  fillLargeScene(scene);
  Rig roomy(scene);
  const size_t leftBytes = roomy.leastBytes() + roomy.ledger.usedBytes(MemoryUse::kAccelerationStructure) +
                           roomy.ledger.usedBytes(MemoryUse::kFilm);
  const std::vector<float> wanted = roomy.image(2);

  Rig rig(TestScene{}, {}, roomy.leastBytes());
  rig.tracer.device().faults().limitMemory(leftBytes);
  rig.tracer.setLimits(roomy.tracer.limits());
  rig.tracer.update(scene.changes);
  CHECK(rig.tracer.residency().usableBytes() <= leftBytes);
  CHECK(rig.ledger.usedBytes() <= leftBytes);
  CHECK(rig.ledger.usedBytes(Place::kHost) > 0);
  CHECK((rig.image(2) == wanted));

  rig.tracer.device().faults().limitMemory(SIZE_MAX);
  for (int launch = 0; launch < 2000 && rig.ledger.usedBytes(Place::kHost) > 0; ++launch)
    rig.tracer.launch(2, kMaxSamples);
  CHECK(rig.ledger.usedBytes(Place::kHost) == 0);
  CHECK(rig.tracer.residency().usableBytes() == rig.ledger.budgetBytes());
}

TEST_CASE("when other programs leave too little for any plan, the refusal says so, and the tracer can go on later") {
  Rig rig(TestScene{});
  rig.tracer.device().faults().limitMemory(1);
  CHECK(refusalOf([&] { rig.tracer.setView(frontView(8)); }).find("other programs leave") != std::string::npos);
  rig.tracer.device().faults().limitMemory(SIZE_MAX);
  rig.tracer.setView(frontView(8));
  CHECK(rig.tracer.launch(1000, 1).done);
}

TEST_CASE("a budget too small for any plan is refused with a figure that is enough, and changes nothing") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kOpaque);
  Rig rig(scene, {}, figureIn(refusalOf([] { const Tracer tracer(openTestedDevice(1)); })));
  rig.image(1);
  REQUIRE_FALSE(rig.tracer.launch(0, 2).settled);
  const size_t budget = rig.ledger.budgetBytes();
  const size_t figure = figureIn(refusalOf([&] { rig.tracer.setLimits({.budgetBytes = rig.leastBytes() - 1}); }));
  CHECK(figure == roundUp(rig.leastBytes(), kMegabyte));
  CHECK(rig.ledger.budgetBytes() == budget);

  rig.setBudget(rig.leastBytes() + size_t{20000} * scale() * scale());
  View wide = largeView();
  wide.width = kMaxImageSide;
  CHECK(figureIn(refusalOf([&] { rig.tracer.setView(wide); })) > rig.ledger.budgetBytes());
  CHECK(rig.tracer.samples() >= 1);
  CHECK((rig.image(2) == Rig(scene).image(2)));
  rig.setBudget(rig.leastBytes());
  rig.tracer.setView(oddView());
  CHECK((finish(rig.tracer, oddView(), 1).rgba == render(scene, oddView(), 1).rgba));
}

TEST_CASE("a scene too large for host memory is refused with the figure, and the old one keeps its samples") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kOpaque);
  Rig rig(scene, {.hostBudgetBytes = kMegabyte});
  rig.setBudget(rig.ledger.usedBytes() + 3 * (rig.tracer.device().info().pageBytes - 1));
  rig.image(1);
  REQUIRE_FALSE(rig.tracer.launch(0, 2).settled);
  TestScene large;
  addNoise(large, 1024 * scale(), 0);
  SceneChanges changes;
  changes.texturePaths["large"] = large.changes.texturePaths.begin()->second;
  const std::string refusal = refusalOf([&] { rig.tracer.update(changes); });
  CHECK(refusal.starts_with("Too large for main memory"));
  CHECK(figureIn(refusal) >= 4 * kMegabyte);
  CHECK((rig.image(2) == Rig(scene).image(2)));
}

TEST_CASE("a new scene takes the old one's place, though the two do not fit together") {
  TestScene scene;
  fillLargeScene(scene);
  Rig rig(scene, {.mostPaths = kFewPaths * scale() * scale()});
  const std::vector<float> wanted = rig.image(1);
  const size_t budget = rig.ledger.usedBytes() + 8 * rig.tracer.device().info().pageBytes + 20000;
  rig.setBudget(budget);
  rig.tracer.update(scene.changes);
  CHECK(rig.ledger.peakBytes() <= budget);
  CHECK(rig.ledger.usedBytes(Place::kHost) == 0);
  CHECK((rig.image(1) == wanted));
}

TEST_CASE("a preview within the film's room moves no memory, and a small pool gives its memory up") {
  TestScene scene;
  fillLargeScene(scene);
  Rig rig(scene);
  const uint64_t epoch = rig.tracer.device().epoch();
  View preview = oddView();
  preview.roomForPixels = rig.tracer.pixelCount();
  rig.tracer.setView(preview);
  CHECK((finish(rig.tracer, preview, 1).rgba == render(scene, oddView(), 1).rgba));
  CHECK(rig.tracer.device().epoch() == epoch);

  const size_t pathBytes = rig.ledger.usedBytes(MemoryUse::kPaths);
  rig.tracer.setLimits({.budgetBytes = rig.ledger.budgetBytes(), .smallPool = true});
  CHECK(rig.ledger.usedBytes(MemoryUse::kPaths) < pathBytes / 4);
}

}  // namespace
}  // namespace tessera
