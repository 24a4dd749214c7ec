#include "tests/chi_square.h"

#include <vector>

namespace tessera {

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
    if (length(direction) > 0 && pdf(direction) > 0) ++seen[band * kSectors + sector];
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

  return deviationsBetween(seen, expected);
}

double deviationsBetween(std::span<const double> seen, std::span<const double> expected) {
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

}  // namespace tessera
