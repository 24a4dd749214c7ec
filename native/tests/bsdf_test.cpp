// The BSDF on its own: its samplers, its energy, and values worked out from the glTF specifications.

#include <numbers>

#include "kernel/bsdf/layered_bsdf.h"
#include "kernel/shading/media.h"
#include "kernel/shading/sampler.h"
#include "scene/lobe_albedos.h"
#include "tests/chi_square.h"
#include "tests/color_check.h"

namespace tessera {
namespace {

const AlbedoTables& allTables() {
  static ThreadPool pool;
  static const AlbedoTables tables{ggxAlbedos(pool).data(), anisotropicAlbedos(pool).data(), glassAlbedos(pool).data(),
                                   sheenAlbedos(pool).data()};
  return tables;
}

Vec3 towards(float cosine, float azimuth = 0) {
  return {otherLeg(cosine) * cosf(azimuth), otherLeg(cosine) * sinf(azimuth), cosine};
}

Side sideOf(Vec3 wi) { return wi.z > 0 ? Side::kNear : Side::kFar; }

MaterialValues painted(float metallic, float roughness, Vec3 color = splat(1)) {
  return {color, metallic, roughness, 1, splat(1), 1.5F};
}

LayeredBsdf bsdfOf(const MaterialValues& material, const LayerValues& layers, Vec3 wo) {
  return {material, layers, wo, allTables()};
}

template <typename Bsdf>
double deviationsOf(const Bsdf& drawn, const Bsdf& stated) {
  const auto draw = [&](Random& random) {
    const Vec2 u = random.unitSquare();
    const BsdfSample sample = drawn.sample(u, random.unit());
    return sample.side == sideOf(sample.wi) ? sample.wi : Vec3{};
  };
  return deviationsFrom(draw, [&](Vec3 wi) { return stated.evaluate(wi, sideOf(wi)).pdf; });
}

template <typename Bsdf>
Vec3 albedoOf(const Bsdf& bsdf) {
  constexpr uint32_t kDraws = 16384;
  Vec3 sum{};
  for (uint32_t draw = 0; draw < kDraws; ++draw) {
    const Sampler sampler(0, {0, 0}, draw, 0);
    const BsdfSample sample = bsdf.sample(sampler.point(Decision::kDirection), sampler.point(Decision::kRoulette).y);
    const Scattering scattering = bsdf.evaluate(sample.wi, sample.side);
    if (scattering.pdf > 0) sum = sum + scattering.value / (scattering.pdf * kDraws);
  }
  return sum;
}

/// glTF's isotropic or anisotropic specular BRDF times the cosine, in doubles, as its appendix writes it.
double specularOfSpec(Vec3 v, Vec3 l, double at, double ab) {
  const Vec3 h = normalize(v + l);
  const double d =
      1 / (std::numbers::pi * at * ab * std::pow(std::pow(h.x / at, 2) + std::pow(h.y / ab, 2) + h.z * h.z, 2));
  return d * l.z * 0.5 /
         (l.z * std::hypot(at * v.x, ab * v.y, double{v.z}) + v.z * std::hypot(at * l.x, ab * l.y, double{l.z}));
}

double schlickOfSpec(double f0, Vec3 v, Vec3 l) { return f0 + (1 - f0) * std::pow(1 - dot(v, normalize(v + l)), 5); }

TEST_CASE("the basic BSDF draws directions with the density that it states, and equals a layered one with no layers") {
  for (const Vec3 setting : {Vec3{0, 0.4F, 0.9F}, Vec3{1, 0.5F, 0.3F}, Vec3{0.5F, 1, 0.1F}, Vec3{1, 0.3F, 1}}) {
    const MaterialValues material = painted(setting.x, setting.y, {0.8F, 0.4F, 0.2F});
    const Vec3 wo = towards(setting.z);
    const BasicBsdf bsdf(material, wo, allTables());
    CHECK(deviationsOf(bsdf, bsdf) < kMostDeviations);
    CHECK(deviationsOf(bsdf, BasicBsdf(painted(setting.x, setting.y * 0.8F, material.baseColor), wo, allTables())) >
          kMostDeviations);
    const Scattering basic = bsdf.evaluate(towards(0.6F, 3), Side::kNear);
    const Scattering layered = bsdfOf(material, {}, wo).evaluate(towards(0.6F, 3), Side::kNear);
    checkColor(basic.value, layered.value, 1e-5F);
    CHECK(basic.pdf == doctest::Approx(layered.pdf));
  }
}

TEST_CASE("every layer draws directions with the density that it states") {
  const std::array<LayerValues, 9> cases{
      {{.transmission = 1},
       {.transmission = 1, .eta = 1.5F},
       {.transmission = 1, .eta = 1 / 1.4F},
       {.diffuseTransmission = 0.6F},
       {.clearcoat = 1, .clearcoatRoughness = 0.35F, .clearcoatNormal = normalize({0.2F, 0.1F, 1})},
       {.sheenColor = {1, 0.5F, 0}, .sheenRoughness = 0.5F},
       {.iridescence = 1},
       {.anisotropy = 0.7F},
       {0.5F, 1.5F, 0.5F, splat(1), 0.5F, 0.4F, {0, 0, 1}, splat(0.5F), 0.6F, 0.5F, {1.3F, 300}, 0.5F}}};
  for (const LayerValues& layers : cases) {
    CAPTURE(&layers - cases.data());
    const MaterialValues material = painted(0.2F, 0.6F, {0.8F, 0.4F, 0.2F});
    const LayeredBsdf bsdf = bsdfOf(material, layers, towards(0.7F, 1));
    CHECK(deviationsOf(bsdf, bsdf) < kMostDeviations);
    CHECK(deviationsOf(bsdf, bsdfOf(material, {}, towards(0.7F, 1))) > kMostDeviations);
  }
}

TEST_CASE("a white surface keeps all the light to within 1%, with any layers, roughness and angle") {
  Random random(21);
  const auto amount = [&] { return std::array{1.0F, random.unit()}[random.below(2)]; };
  const auto roughness = [&] {
    return std::array{0.0F, 1.0F, random.unit(), random.unit(), random.unit()}[random.below(5)];
  };
  // Each of the 64 sets of layers, and then each layer on its own again and again.
  for (uint32_t trial = 0; trial < 64 + 7 * 24; ++trial) {
    const uint32_t set = trial < 64 ? trial : 1U << trial % 7;
    const auto ifHas = [&](uint32_t layer) { return (set >> layer & 1U) != 0 ? amount() : 0.0F; };
    const float ratio = random.between(1, 2.5F);
    const float solid = ifHas(0);
    const LayerValues layers{.transmission = solid > 0 ? solid : ifHas(1),
                             .eta = solid > 0 ? std::array{ratio, 1 / ratio}[random.below(2)] : 0.0F,
                             .diffuseTransmission = ifHas(2),
                             .clearcoat = ifHas(3),
                             .clearcoatRoughness = roughness(),
                             .sheenColor = splat(ifHas(4)),
                             .sheenRoughness = roughness(),
                             .anisotropy = ifHas(5)};
    const MaterialValues material = painted(std::array{0.0F, 0.0F, 1.0F, random.unit()}[random.below(4)], roughness());
    const float cosine = random.between(0.03F, 1);
    const float albedo = albedoOf(bsdfOf(material, layers, towards(cosine, random.between(0, 7)))).y;
    CHECK_MESSAGE(fabsf(albedo - 1) < 0.01F, albedo, " of set ", set, ", metallic ", material.metallic, ", roughness ",
                  material.roughness, ", cosine ", cosine, ", eta ", layers.eta, ", sheen ", layers.sheenRoughness);
  }
}

TEST_CASE(
    "under a thin film, a white metal stays white, and a dielectric keeps all of the colour that it reflects most") {
  Random random(23);
  for (int trial = 0; trial < 20; ++trial) {
    const LayerValues layers{.iridescence = 1, .film = {random.between(1.1F, 2), random.between(100, 900)}};
    const Vec3 wo = towards(random.between(0.1F, 1));
    CHECK(fabsf(largest(albedoOf(bsdfOf(painted(0, random.unit()), layers, wo))) - 1) < 0.01F);
    checkColor(albedoOf(bsdfOf(painted(1, random.unit()), layers, wo)), splat(1), 0.01F);
  }
}

TEST_CASE("the specular, anisotropic and clear coat lobes have their specifications' values") {
  const Vec3 v = towards(0.5F, 0.4F);
  const Vec3 l = towards(0.35F, 3.3F);
  const auto valueOf = [&](const MaterialValues& material, const LayerValues& layers) {
    return bsdfOf(material, layers, v).evaluate(l, Side::kNear).value.x;
  };
  const auto near = [](double value) { return doctest::Approx(value).epsilon(1e-4).scale(0); };
  MaterialValues black = painted(0, 0.5F, splat(0));
  CHECK(valueOf(black, {}) == near(schlickOfSpec(0.04, v, l) * specularOfSpec(v, l, 0.25, 0.25)));
  CHECK(valueOf(black, {.anisotropy = 0.6F}) ==
        near(schlickOfSpec(0.04, v, l) * specularOfSpec(v, l, 0.25 + 0.75 * 0.36, 0.25)));
  black.specular = 0;
  CHECK(valueOf(black, {.clearcoat = 0.7F, .clearcoatRoughness = 0.4F}) ==
        near(0.7 * schlickOfSpec(0.04, v, l) * specularOfSpec(v, l, 0.16, 0.16)));
}

TEST_CASE("what a dielectric does not reflect is shared out as the transmission extensions say") {
  MaterialValues material = painted(0, 0.2F, {0.8F, 0.4F, 0.2F});
  material.specular = 0;
  const Vec3 v = towards(0.9F);
  const Vec3 through{-v.x, 0.02F, -v.z};
  const LayeredBsdf leaf = bsdfOf(material, {.diffuseTransmission = 0.25F, .diffuseTransmissionColor = {0, 1, 0}}, v);
  checkColor(leaf.evaluate({0, 0, 1}, Side::kNear).value, material.baseColor * (0.75F / kPi), 1e-5F);
  checkColor(leaf.evaluate({0, 0, -1}, Side::kFar).value, {0, 0.25F / kPi, 0}, 1e-5F);
  const auto wanted = static_cast<float>(0.5 * specularOfSpec(v, {through.x, through.y, -through.z}, 0.04, 0.04));
  checkColor(bsdfOf(material, {.transmission = 0.5F}, v).evaluate(through, Side::kFar).value / wanted,
             material.baseColor, 0.005F);
}

TEST_CASE("smooth glass follows Snell and Fresnel") {
  // At Brewster's angle only one polarisation is reflected: ((n^2 - 1) / (n^2 + 1))^2 / 2.
  const float brewster = cosf(atanf(1.5F));
  CHECK(dielectricReflectance(brewster, 1.5F) == doctest::Approx(0.5 * std::pow(1.25 / 3.25, 2)));
  CHECK(dielectricReflectance(otherLeg(0.67F), 1 / 1.5F) == 1);
  const LayeredBsdf glass = bsdfOf(painted(0, 0), {.transmission = 1, .eta = 1.5F}, towards(brewster));
  CHECK(glass.sample({0.07F, 0.5F}, 0.5F).side == Side::kNear);
  const float sine = otherLeg(brewster) / 1.5F;
  checkColor(glass.sample({0.08F, 0.5F}, 0.5F).wi, {-sine, 0, -otherLeg(sine)}, 1e-3F);
}

TEST_CASE("sheen, a thin film and dispersion have the values that their specifications' formulas give") {
  // Worked out in doubles, apart from this code.
  MaterialValues black = painted(0, 0.5F, splat(0));
  black.specular = 0;
  const LayeredBsdf velvet = bsdfOf(black, {.sheenColor = {1, 0.5F, 0}, .sheenRoughness = 0.6F}, towards(0.7F));
  checkColor(velvet.evaluate(towards(0.3F, 1), Side::kNear).value, Vec3{1, 0.5F, 0} * 0.040507F, 1e-5F);
  checkColor(ThinFilm{1.3F, 400}.reflectance(0.8F, splat(0.04F)), {0.00000F, 0.01922F, 0.03841F}, 1e-4F);
  checkColor(ThinFilm{1.8F, 250}.reflectance(0.5F, splat(0.04F)), {0.11965F, 0.16721F, 0.11365F}, 1e-4F);

  // The Abbe number is the index's excess at 587.6 nm over its fall from 486.1 to 656.3 nm.
  const auto indexAt = [](float nanometres) { return Wavelength{(nanometres - 425) / 240}.indexIn(1.5F, 0.5F); };
  CHECK(indexAt(587.56F) == doctest::Approx(1.5));
  CHECK(0.5F / (indexAt(486.13F) - indexAt(656.27F)) == doctest::Approx(40).epsilon(1e-3));
  Vec3 sum{};
  for (int step = 0; step < 900; ++step) sum = sum + Wavelength{(static_cast<float>(step) + 0.5F) / 900}.color() / 900;
  checkColor(sum, splat(1), 1e-4F);
}

}  // namespace
}  // namespace tessera
