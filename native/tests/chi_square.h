#pragma once

#include <functional>
#include <span>

#include "tests/random.h"

namespace tessera {

/// Five standard deviations: a right sampler fails one time in three million.
constexpr double kMostDeviations = 5;

/// Pearson's chi-square of drawn directions against a density, in standard deviations (Wilson and Hilferty).
/// Zero vectors and directions of no density are not counted.
double deviationsFrom(const std::function<Vec3(Random&)>& draw, const std::function<float(Vec3)>& pdf);
/// The same for counts. Thin cells are pooled.
double deviationsBetween(std::span<const double> seen, std::span<const double> expected);

}  // namespace tessera
