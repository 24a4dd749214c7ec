#include "kernel/bsdf/hair_bsdf.h"
#include "tests/chi_square.h"
#include "tests/color_check.h"
#include "tests/test_effects.h"

namespace tessera {
namespace {

/// The mean weight of its samples, and the integral of its values, which knows nothing of the sampler.
std::pair<Vec3, Vec3> albedosOf(const HairBsdf& hair) {
  constexpr int kSide = 200;
  Random random(80);
  Vec3 sampled{};
  Vec3 integrated{};
  for (int row = 0; row < kSide; ++row) {
    Vec3 weights{};
    Vec3 values{};
    const float polar = kPi * (static_cast<float>(row) + 0.5F) / kSide;
    for (int column = 0; column < kSide; ++column) {
      const Scattering drawn = hair.evaluate(hair.sample(random.unitSquare(), random.unit()));
      weights = weights + drawn.value / drawn.pdf;
      const Vec2 around = onCircle(static_cast<float>(column) / kSide) * sinf(polar);
      values = values + hair.evaluate({around.x, around.y, cosf(polar)}).value;
    }
    sampled = sampled + weights / (kSide * kSide);
    integrated = integrated + values * (2 * kPi * kPi * sinf(polar) / (kSide * kSide));
  }
  return {sampled, integrated};
}

TEST_CASE("hair's directions follow its density") {
  Random random(81);
  for (const auto& [along, around] : {std::pair{0.2F, 0.3F}, {0.5F, 0.15F}, {0.9F, 0.8F}}) {
    const HairValues values{HairValues::pigment(random.unit() * 0.6F, 0.3F), along, around, 1.55F, 0.05F};
    const float sine = random.between(-0.9F, 0.9F);
    const HairBsdf hair(values, sine, random.between(-1, 1));
    const auto draw = [&](Random& numbers) { return hair.sample(numbers.unitSquare(), numbers.unit()); };
    CHECK(deviationsFrom(draw, [&](Vec3 wi) { return hair.evaluate(wi).pdf; }) < kMostDeviations);
    if (along > 0.2F) continue;
    const HairBsdf other(values, sine + 0.03F, 0);
    CHECK(deviationsFrom(draw, [&](Vec3 wi) { return other.evaluate(wi).pdf; }) > 4 * kMostDeviations);
  }
}

TEST_CASE("clear hair neither gains nor loses light, and dark hair's samples agree with its values") {
  Random random(82);
  for (const float along : {0.1F, 0.4F, 1.0F}) {
    for (const float around : {0.15F, 0.5F, 1.0F}) {
      const float sine = random.between(-0.95F, 0.95F);
      const float offset = random.between(-1, 1);
      const auto [sampled, integrated] = albedosOf({{{}, along, around, 1.55F, 0.035F}, sine, offset});
      checkColor(sampled, splat(1), 1e-3F);
      checkColor(integrated, splat(1), 0.01F);
    }
  }
  const auto [sampled, integrated] = albedosOf({{{0.2F, 0.8F, 3}, 0.3F, 0.3F, 1.55F, 0.035F}, 0.4F, 0.5F});
  checkColor(sampled, integrated, 0.01F);
  CHECK(sampled.z < 0.1F);
}

TEST_CASE("hair's highlight lies where a mirror's would, moved towards the root") {
  const HairBsdf black({splat(100), 0.1F, 0.1F, 1.55F, 0.05F}, sinf(0.3F), sinf(0.4F));
  Random random(83);
  Vec3 sum{};
  for (int draw = 0; draw < 4000; ++draw) sum = sum + black.sample(random.unitSquare(), random.unit());
  CHECK(asinf(normalize(sum).z) == doctest::Approx(-0.3 + 2 * 0.05).epsilon(0.01));
  CHECK(angleOf({sum.x, sum.y}) == doctest::Approx(2 * 0.4).epsilon(0.01));
}

TEST_CASE("a tangle of clear hair or white wire vanishes in a white furnace, and melanin makes hair brown") {
  Random random(84);
  const GeometryMaker strands = strandsOf(tangle(random, 400, 0.01F));
  const auto colorWith = [&](const MaterialRecord& material, Output output) {
    TestScene scene;
    scene.setSky(splat(1));
    scene.addInstance(scene.addGeometry(strands), {scene.addMaterial(material)}, scaled({1, -1, 1}));
    View view = frontView(16);
    view.camera.orthographicHeight = 1;
    view.integrator = {.bounces = 200, .output = output};
    return render(scene, view, 64).mean();
  };
  checkColor(colorWith(hairOf(0), Output::kBeauty), splat(1), 0.01F);
  checkColor(colorWith(lambert(splat(1)), Output::kBeauty), splat(1), 0.01F);
  for (const Output output : {Output::kBeauty, Output::kBaseColor}) {
    const Vec3 brown = colorWith(hairOf(0.6F), output);
    CHECK((brown.x < 0.6F && brown.y < brown.x && brown.z < brown.y));
  }
}

TEST_CASE("strands of clear glass lose no light, though shadow rays stop at them") {
  TestScene scene;
  scene.setSky(splat(1));
  scene.add(square(9, -1), lambert(splat(1)));
  Random random(85);
  scene.addInstance(scene.addGeometry(strandsOf(tangle(random, 200, 0.03F))), {scene.addMaterial(glass(1))});
  View view = frontView(12);
  view.integrator = {.bounces = 200, .glassShadows = true};
  checkColor(render(scene, view, 64).mean(), splat(1), 0.015F);
}

TEST_CASE("a lone fibre is as wide as its radii say, and does not shadow itself") {
  TestScene scene;
  scene.addInstance(scene.addGeometry(strandsOf({{{-2, 0, 0, 0.1F}, {2, 0, 0, 0.3F}}})),
                    {scene.addMaterial(hairOf(0))});
  View view = frontView(16);
  view.integrator.output = Output::kBaseColor;
  CHECK(render(scene, view, 64).mean().x == doctest::Approx(0.2).epsilon(0.002));
  // With one bounce, all that it scatters must get away.
  scene.setSky(splat(1));
  view.integrator = {.bounces = 1};
  checkColor(render(scene, view, 64).mean(), splat(1), 0.004F);
}

}  // namespace
}  // namespace tessera
