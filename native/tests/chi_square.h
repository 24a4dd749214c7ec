#pragma once

#include <functional>

#include "tests/random.h"

namespace tessera {

/// Five standard deviations: a right sampler fails one time in three million.
constexpr double kMostDeviations = 5;

/// Pearson's chi-square of drawn directions against a density, in standard deviations (Wilson and Hilferty).
/// Directions where the density is zero are not counted.
double deviationsFrom(const std::function<Vec3(Random&)>& draw, const std::function<float(Vec3)>& pdf);

}  // namespace tessera
