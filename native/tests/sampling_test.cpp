#include <doctest/doctest.h>

#include <set>

#include "scene/ggx_albedo.h"
#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

/// Five standard deviations: a right sampler fails one time in three million.
constexpr double kMostDeviations = 5;

/// Pearson's chi-square of drawn directions against a density, in standard deviations (Wilson and Hilferty).
/// Directions where the density is zero are not counted.
double deviationsFrom(const std::function<Vec3(Random&)>& draw, const std::function<float(Vec3)>& pdf) {
  constexpr int kDraws = 200000;
  constexpr int kBands = 16;
  constexpr int kSectors = 32;
  constexpr int kSteps = 24;
  std::vector<double> seen(size_t{kBands} * kSectors);
  std::vector<double> expected(seen.size());
  Random random(20);
  for (int index = 0; index < kDraws; ++index) {
    const Vec3 direction = draw(random);
    const int band = clamp(static_cast<int>(acosf(clamp(direction.z, -1.0F, 1.0F)) / kPi * kBands), 0, kBands - 1);
    const int sector =
        lesser(static_cast<int>((atan2f(direction.y, direction.x) / kPi + 1) / 2 * kSectors), kSectors - 1);
    if (pdf(direction) > 0) ++seen[band * kSectors + sector];
  }
  constexpr float kStep = kPi / (kBands * kSteps);
  for (int row = 0; row < kBands * kSteps; ++row) {
    for (int column = 0; column < kSectors * kSteps; ++column) {
      const float polar = (static_cast<float>(row) + 0.5F) * kStep;
      const float azimuth = (static_cast<float>(column) + 0.5F) * kStep - kPi;
      const float density = pdf({sinf(polar) * cosf(azimuth), sinf(polar) * sinf(azimuth), cosf(polar)});
      expected[row / kSteps * kSectors + column / kSteps] += kDraws * density * sinf(polar) * kStep * kStep;
    }
  }

  double chiSquare = 0;
  double cells = 0;
  double pooledSeen = 0;
  double pooledExpected = 0;
  for (size_t cell = 0; cell < seen.size(); ++cell) {
    pooledSeen += seen[cell];
    pooledExpected += expected[cell];
    if (pooledExpected < 10) continue;
    chiSquare += (pooledSeen - pooledExpected) * (pooledSeen - pooledExpected) / pooledExpected;
    ++cells;
    pooledSeen = pooledExpected = 0;
  }
  return (std::cbrt(chiSquare / cells) - 1 + 2 / (9 * cells)) / std::sqrt(2 / (9 * cells));
}

Bsdf bsdfOf(Vec3 color, float metallic, float roughness, float cosine) {
  return {
      {color, metallic, roughness, 1, splat(0.04F)}, {sqrtf(1 - cosine * cosine), 0, cosine}, ggxAlbedoTable().data()};
}

Vec3 drawFrom(const Bsdf& bsdf, Random& random) {
  const float lobe = random.unit();
  return bsdf.sample(lobe, random.unitSquare()).wi;
}

TEST_CASE("the BSDF draws directions with the density that it states") {
  for (const Vec3 setting : {Vec3{0, 0.4F, 0.9F}, Vec3{1, 0.5F, 0.3F}, Vec3{0.5F, 1, 0.1F}, Vec3{1, 0.3F, 1}}) {
    const Bsdf bsdf = bsdfOf({0.8F, 0.4F, 0.2F}, setting.x, setting.y, setting.z);
    const Bsdf other = bsdfOf({0.8F, 0.4F, 0.2F}, setting.x, setting.y * 0.8F, setting.z);
    const auto draw = [&](Random& random) { return drawFrom(bsdf, random); };
    CHECK(deviationsFrom(draw, [&](Vec3 wi) { return bsdf.evaluate(wi).pdf; }) < kMostDeviations);
    CHECK(deviationsFrom(draw, [&](Vec3 wi) { return other.evaluate(wi).pdf; }) > kMostDeviations);
  }
}

TEST_CASE("a white surface reflects all the light, at any roughness, metalness and angle") {
  Random random(21);
  for (int trial = 0; trial < 60; ++trial) {
    const float metallic = std::array{0.0F, 1.0F, random.unit()}[trial % 3];
    const float roughness = std::array{0.0F, 1.0F, random.unit(), random.unit(), random.unit()}[trial % 5];
    const float cosine = random.between(0.03F, 1);
    const Bsdf bsdf = bsdfOf(splat(1), metallic, roughness, cosine);
    constexpr uint32_t kDraws = 16384;
    double sum = 0;
    for (uint32_t draw = 0; draw < kDraws; ++draw) {
      const Sampler sampler(0, trial, draw, 0);
      const Scattering scattering =
          bsdf.evaluate(bsdf.sample(sampler.point(Decision::kLightAndLobe).y, sampler.point(Decision::kDirection)).wi);
      if (scattering.pdf > 0) sum += scattering.value.y / scattering.pdf;
    }
    CHECK_MESSAGE(std::abs(sum / kDraws - 1) < 0.015, metallic, " ", roughness, " ", cosine);
  }
}

TEST_CASE("an environment draws directions with the density that it states") {
  Random random(22);
  std::vector<Vec4> texels(size_t{12} * 5);
  for (Vec4& texel : texels) texel = {random.unit(), random.below(3) == 0 ? 0 : random.unit(), 0, 1};
  texels[17].y = 12;
  const std::unique_ptr<Device> cpu = openDevice(DeviceChoice::kCpu);
  EnvironmentMap map(
      *cpu, std::make_shared<TextureFile>(writeEnvironmentFile(12, 5, texels)->path(), TextureFile::Format::kFloats));
  Blocks blocks;
  map.listBlocks(blocks);
  for (MovableBlock* block : blocks) block->put(Place::kDevice);
  const EnvironmentView flat{nullptr, nullptr, nullptr, 0, 0, 0, 0, splat(1)};
  // The histogram's pole is z, and the map's is y.
  const auto swapped = [](Vec3 v) { return Vec3{v.x, v.z, v.y}; };
  const auto deviations = [&](const EnvironmentView& drawn, const EnvironmentView& stated) {
    return deviationsFrom(
        [&](Random& numbers) { return swapped(sampleEnvironment(drawn, numbers.unitSquare()).direction); },
        [&](Vec3 direction) { return evaluateEnvironment(stated, swapped(direction)).pdf; });
  };
  CHECK(deviations(map.view(splat(1)), map.view(splat(1))) < kMostDeviations);
  CHECK(deviations(flat, flat) < kMostDeviations);
  CHECK(deviations(map.view(splat(1)), flat) > kMostDeviations);
}

TEST_CASE("a pixel's first 256 samples put one point in each cell of every grid of 256 cells") {
  for (uint32_t pixel = 0; pixel < 20; ++pixel) {
    for (uint32_t columnBits = 0; columnBits <= 8; ++columnBits) {
      std::set<std::pair<uint64_t, uint64_t>> cells;
      for (uint32_t sample = 0; sample < 256; ++sample) {
        const RandomBits bits = Sampler(7, pixel, sample, pixel % 4).bits(Decision::kDirection);
        cells.emplace(uint64_t{bits.x} >> (32 - columnBits), uint64_t{bits.y} >> (24 + columnBits));
      }
      CHECK(cells.size() == 256);
    }
  }
}

TEST_CASE("a path's decisions are independent of each other") {
  const auto draw = [sample = 0U](Random& /*unused*/) mutable {
    ++sample;
    const float first = Sampler(0, sample / 64, sample % 64, 0).point(Decision::kDirection).x;
    return LambertLobe::sample({first, Sampler(0, sample / 64, sample % 64, 1).point(Decision::kDirection).x});
  };
  CHECK(deviationsFrom(draw, [](Vec3 wi) { return greater(wi.z, 0.0F) / kPi; }) < kMostDeviations);
}

}  // namespace
}  // namespace tessera
