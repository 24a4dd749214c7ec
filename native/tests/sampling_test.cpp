#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <set>

#include "kernel/bsdf/lobes.h"
#include "kernel/wavefront/generate_kernel.h"
#include "tests/chi_square.h"

namespace tessera {
namespace {

TEST_CASE("a pixel's first 256 samples put one point in each cell of every grid of 256 cells") {
  for (uint32_t pixel = 0; pixel < 20; ++pixel) {
    for (uint32_t columnBits = 0; columnBits <= 8; ++columnBits) {
      std::set<std::pair<uint64_t, uint64_t>> cells;
      for (uint32_t sample = 0; sample < 256; ++sample) {
        const RandomBits bits = Sampler(7, {pixel, 3}, sample, pixel % 4).bits(Decision::kDirection);
        cells.emplace(uint64_t{bits.x} >> (32 - columnBits), uint64_t{bits.y} >> (24 + columnBits));
      }
      CHECK(cells.size() == 256);
    }
  }
}

TEST_CASE("one sample of a square of 8 x 8 pixels puts one point in each cell of an 8 x 8 grid") {
  for (uint32_t trial = 0; trial < 20; ++trial) {
    std::set<std::pair<uint32_t, uint32_t>> cells;
    for (uint32_t pixel = 0; pixel < 64; ++pixel) {
      const RandomBits bits =
          Sampler(7, {8 * trial + pixel % 8, 24 + pixel / 8}, trial, trial % 3).bits(Decision::kLight);
      cells.emplace(bits.x >> 29, bits.y >> 29);
    }
    CHECK(cells.size() == 64);
  }
}

TEST_CASE("the place in a pixel and the first direction are stratified together") {
  for (uint32_t pixel = 0; pixel < 20; ++pixel) {
    std::set<std::array<uint32_t, 4>> cells;
    for (uint32_t sample = 0; sample < 16; ++sample) {
      const Sampler sampler(7, {pixel, 3}, sample, 0);
      const RandomBits place = sampler.bits(Decision::kPixel);
      const RandomBits direction = sampler.atVertex().direction;
      CHECK(direction.y == sampler.bits(Decision::kDirection).y);
      cells.insert({place.x >> 31, place.y >> 31, direction.x >> 31, direction.y >> 31});
    }
    CHECK(cells.size() == 16);
  }
}

TEST_CASE("the host's own sines and angles agree with the library's") {
  float worst = 0;
  for (uint32_t step = 1; step < 10000; ++step) {
    const float turn = static_cast<float>(step) / 10000;
    const double angle = 2 * std::numbers::pi * (turn - 0.5);
    const Vec2 point{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
    const Vec2 off = onCircle(turn) - point;
    worst = std::max({worst, fabsf(off.x), fabsf(off.y), static_cast<float>(std::abs(angleOf(point * 3) - angle))});
  }
  CHECK(worst < 1e-6F);
}

TEST_CASE("each pixel filter draws offsets with its own shape") {
  // The offsets lie on the plane z = 1, where a steradian covers 1 / z^3 of area.
  const auto deviations = [](PixelFilter filter, auto shape) {
    const auto draw = [=](Random& random) {
      const Vec2 offset = filterOffset(filter, random.unitSquare());
      return normalize({offset.x, offset.y, 1});
    };
    return deviationsFrom(draw,
                          [=](Vec3 w) { return w.z > 0 ? shape(w.x / w.z, w.y / w.z) / (w.z * w.z * w.z) : 0.0F; });
  };
  const auto tent = [](float x, float y) { return saturate(1 - fabsf(x)) * saturate(1 - fabsf(y)); };
  const auto gaussian = [](float x, float y) {
    const float height = expf(-(x * x + y * y) / (2 * 0.42F * 0.42F));
    return height > 0.0022F ? height / (2 * kPi * 0.42F * 0.42F * 0.9978F) : 0.0F;
  };
  CHECK(deviations(PixelFilter::kTent, tent) < kMostDeviations);
  CHECK(deviations(PixelFilter::kGaussian, gaussian) < kMostDeviations);
  CHECK(deviations(PixelFilter::kGaussian, tent) > kMostDeviations);
}

TEST_CASE("a path's decisions are independent of each other") {
  const auto draw = [sample = 0U](Random& /*unused*/) mutable {
    ++sample;
    const float first = Sampler(0, {sample / 64, 0}, sample % 64, 0).point(Decision::kDirection).x;
    return LambertLobe::sample({first, Sampler(0, {sample / 64, 0}, sample % 64, 1).point(Decision::kDirection).x});
  };
  CHECK(deviationsFrom(draw, [](Vec3 wi) { return greater(wi.z, 0.0F) / kPi; }) < kMostDeviations);
}

}  // namespace
}  // namespace tessera
