// The lights' samplers, against their densities and against scattered rays.
#include "tests/chi_square.h"
#include "tests/color_check.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

/// A scene whose tables the test reads itself.
struct HostScene {
  std::unique_ptr<Device> device = openDevice(DeviceChoice::kCpu);
  Scene scene{*device};

  explicit HostScene(const TestScene& source) { scene.update(source.changes); }
  const SceneView& view() const { return scene.layout().view(); }
};

RandomBits bitsFrom(Random& random) { return {random.below(kNone), random.below(kNone)}; }

void setPatchySky(TestScene& scene) {
  Random random(22);
  std::vector<Vec4> texels(size_t{12} * 5);
  for (Vec4& texel : texels) texel = {random.unit(), random.below(3) == 0 ? 0 : random.unit(), 0, 1};
  texels[17].y = 12;
  scene.setSky(12, 5, texels);
}

/// The histogram's pole is z, and a map's is y.
Vec3 swapped(Vec3 v) { return {v.x, v.z, v.y}; }

TEST_CASE("an environment draws directions with the density that it states, also when turned") {
  TestScene scene;
  setPatchySky(scene);
  const HostScene plain(scene);
  scene.changes.environment.value().rotationDegrees = 45;
  const HostScene turned(scene);
  const auto deviations = [&](const EnvironmentView& drawn, const EnvironmentView& stated) {
    return deviationsFrom(
        [&](Random& random) { return swapped(sampleEnvironment(drawn, random.unitSquare()).direction); },
        [&](Vec3 direction) { return meetEnvironment(stated, swapped(direction)).pdf; });
  };
  for (const EnvironmentView& map :
       {plain.view().lights.environment, turned.view().lights.environment, EnvironmentMap::plainView(splat(1))})
    CHECK(deviations(map, map) < kMostDeviations);
  CHECK(deviations(plain.view().lights.environment, turned.view().lights.environment) > kMostDeviations);
  checkColor(meetEnvironment(turned.view().lights.environment, normalize({1, 0, 1})).radiance,
             meetEnvironment(plain.view().lights.environment, {1, 0, 0}).radiance, 1e-4F);
}

TEST_CASE("the ground draws directions by the light that they give it") {
  TestScene scene;
  setPatchySky(scene);
  const HostScene host(scene);
  const EnvironmentView& sky = host.view().lights.environment;
  CHECK(deviationsFrom(
            [&](Random& random) {
              return swapped(Ground::drawLight(host.view(), {}, kTimeless, bitsFrom(random)).direction);
            },
            [&](Vec3 w) {
              return luminance(meetEnvironment(sky, swapped(w)).radiance) * greater(w.z, 0.0F) / sky.onGround;
            }) < kMostDeviations);
}

TEST_CASE("each kind of lamp draws directions with the density that a ray finds it with") {
  using Kind = Light::Kind;
  for (const Kind kind : {Kind::kPoint, Kind::kRectangle, Kind::kDisc}) {
    TestScene scene;
    scene.changes.lights = {{{.kind = kind,
                              .position = {0.3F, 0.2F, 1},
                              .direction = {0.2F, 0, -1},
                              .radius = 0.8F,
                              .width = 3,
                              .height = 2}}};
    const HostScene host(scene);
    const Lamp& lamp = *host.view().lights.tree.lamps;
    const auto pdf = [&](Vec3 direction) { return meetLamp(lamp, {{}, direction, 0, 100}).pdf; };
    const auto drawFrom = [&](Vec3 point) {
      return [&, point](Random& random) { return sampleLamp(lamp, point, random.unitSquare()).direction; };
    };
    CHECK(deviationsFrom(drawFrom({}), pdf) < kMostDeviations);
    CHECK(deviationsFrom(drawFrom({0, 0, 0.1F}), pdf) > kMostDeviations);
  }
}

std::vector<Light> scatteredLights(uint32_t count) {
  Random random(24);
  std::vector<Light> lights;
  for (uint32_t index = 0; index < count; ++index) {
    lights.push_back({.kind = static_cast<Light::Kind>(index % 5),
                      .color = absolute(random.inCube(1)),
                      .position = random.inCube(2) + Vec3{0, 0, 1.5F},
                      .direction = random.direction(),
                      .radius = random.between(0.1F, 0.4F),
                      .innerAngle = 0.3F,
                      .outerAngle = 1,
                      .width = 0.9F,
                      .height = 0.5F});
  }
  return lights;
}

TEST_CASE("the light tree picks each leaf as often as it says, and never passes over one that gives light") {
  TestScene scene;
  scene.changes.lights = scatteredLights(60);
  const HostScene host(scene);
  const LightTree& tree = host.view().lights.tree;
  Random random(25);
  for (int trial = 0; trial < 4; ++trial) {
    const Vec3 position = random.inCube(2);
    const Receiver receiver{position, trial == 0 ? Vec3{} : random.direction()};
    constexpr int kDraws = 50000;
    std::vector<double> seen(tree.nodeCount);
    std::vector<double> expected(tree.nodeCount);
    for (int draw = 0; draw < kDraws; ++draw) {
      Chooser chooser{random.unit(), 1, random.below(kNone)};
      if (const uint32_t leaf = pickLeaf(tree, receiver, chooser); leaf != kNone) ++seen[leaf];
    }
    for (const Lamp& lamp : std::span(tree.lamps, (tree.nodeCount + 1) / 2)) {
      expected[lamp.leaf] = kDraws * chanceOfLeaf(tree, receiver, lamp.leaf);
      const LightSample sample = sampleLamp(lamp, position, random.unitSquare());
      if (largest(sample.weight) > 0 && dot(sample.direction, receiver.normal) >= 0) CHECK(expected[lamp.leaf] > 0);
    }
    CHECK(deviationsBetween(seen, expected) < kMostDeviations);
  }
}

TEST_CASE("light samples, scattered rays and MIS agree on the light from lamps, suns, a sky and emitters") {
  TestScene scene;
  setPatchySky(scene);
  scene.changes.lights = scatteredLights(5 * SunList::kMostMet);
  // It lies far off, so that it hides nothing. Its triangles are so many that they share leaves.
  MaterialRecord glowing = lamp({0, 0, 3});
  glowing.textures[kEmissiveMap] = scene.addTexture(2, 1, 2, {0xFFFFFFFF, 0xFF202020, 0xFF909090});
  constexpr uint32_t kStrips = 20000;
  MeshData panel;
  for (uint32_t strip = 0; strip <= kStrips; ++strip) {
    const float x = static_cast<float>(strip) / kStrips;
    panel.positions.insert(panel.positions.end(), {{20 * x - 10, -10, 10}, {20 * x - 10, 10, 10}});
    panel.uv0.insert(panel.uv0.end(), {{x, 0}, {x, 1}});
    if (strip < kStrips)
      panel.triangles.insert(panel.triangles.end(), {{2 * strip, 2 * strip + 1, 2 * strip + 2},
                                                     {2 * strip + 2, 2 * strip + 1, 2 * strip + 3}});
  }
  scene.add(panel, glowing);
  const HostScene host(scene);
  REQUIRE(host.view().lights.tree.emittersPerLeaf == 2);

  const Receiver receiver{{}, {0, 0, 1}};
  const auto metBy = [&](Vec3 direction, float pdf) {
    const Rival rival{host.view().lights, receiver, direction, pdf};
    const Vec3 onPanel = direction * (10 / direction.z);
    const Vec3 light = rival.fromAfar(false) + rival.fromLamps(0, 100);
    if (greater(fabsf(onPanel.x), fabsf(onPanel.y)) >= 9.9999F) return light;
    const float across = (onPanel.x + 10) / 20 * kStrips;
    const Hit hit{(onPanel.y + 10) / 20, across - floorf(across), 2 * static_cast<uint32_t>(across), 0};
    const Hit inside = hit.u + hit.v <= 1 ? hit : Hit{1 - hit.v, hit.u + hit.v - 1, hit.primitive + 1, 0};
    const Surface surface = Surface::at(host.view(), inside);
    return light + rival.fromEmitter(surface, inside.primitive, MaterialReader(surface, 0, 0).emission(1));
  };
  constexpr uint32_t kDraws = 1U << 20;
  Vec3 byLights{};
  Vec3 byRays{};
  Vec3 byBoth{};
  for (uint32_t draw = 0; draw < kDraws; ++draw) {
    const Sampler sampler(0, {0, 0}, draw, 0);
    const LightSample light = sampleLight(host.view(), receiver, sampler.bits(Decision::kLight));
    if (largest(light.weight) > 0 && light.direction.z > 0) {
      const float pdf = light.direction.z / kPi;
      byLights = byLights + light.weight * pdf;
      byBoth = byBoth + light.weight * (pdf * misWeight(light.pdf, pdf));
    }
    const Vec3 direction = LambertLobe::sample(sampler.point(Decision::kDirection));
    byRays = byRays + metBy(direction, LightSample::kCertain);
    byBoth = byBoth + metBy(direction, direction.z / kPi);
  }
  checkColor(byLights / kDraws, byRays / kDraws, 0.005F * length(byRays) / kDraws);
  checkColor(byBoth / kDraws, byRays / kDraws, 0.005F * length(byRays) / kDraws);
}

TEST_CASE("a clear sky is blue, gives white ground a radiance of about 1, and reddens at sunset") {
  const auto groundUnder = [](ClearSky sky) {
    TestScene scene;
    scene.changes.environment = {"", splat(1), sky};
    const HostScene host(scene);
    const SceneLights& lights = host.view().lights;
    const Vec3 zenith = meetEnvironment(lights.environment, normalize({-1, 2, 0})).radiance;
    CHECK(zenith.z > zenith.x);
    return (lights.environment.onGround + lights.suns.onGround) / kPi;
  };
  CHECK(groundUnder({70, 0, 1}) == doctest::Approx(1).epsilon(0.1));
  CHECK(groundUnder({-3, 0, 1}) < 0.01F);
  const Light noon = ClearSky{70, 90, 1}.sun();
  checkColor(noon.color / noon.color.y, splat(1), 0.1F);
  checkColor(noon.direction, {0, -0.9397F, -0.342F}, 1e-3F);
  const Vec3 evening = ClearSky{3, 0, 1}.sun().color;
  CHECK(evening.x > 4 * evening.z);
}

}  // namespace
}  // namespace tessera
